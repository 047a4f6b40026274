import type { ReactNode } from "react";
import { DurationField } from "@/components/form/duration-field";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { NUMBER, type Format } from "@/components/form/formats";
import { Section } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { saveSettings, useSettings } from "./use-settings";

/** The API's 0 keeps events for ever, but erases arguments at once. In the form, 0 has only the second meaning. */
const DAYS_OR_EVER: Format<number> = { write: (days) => String(days || ""), read: Number };

export function Timeouts(): ReactNode {
  return (
    <Section title="Timeouts and retention" description="A rule can set its own time to decide and to claim.">
      <Loaded query={useSettings()}>
        {(settings) => (
          <Form
            className="card p-4 sm:p-5"
            present={settings}
            draftId="timeouts"
            submit="Save"
            done="Saved"
            onSubmit={saveSettings}
          >
            <div className="grid gap-5 sm:grid-cols-2">
              <DurationField
                name="approval_timeout_seconds"
                label="Time to decide"
                hint="After this a hold expires, and the call is refused."
              />
              <DurationField
                name="approval_use_seconds"
                label="Time to claim"
                hint="How long the agent has to make an approved call."
              />
              <DurationField
                name="rejection_cooldown_seconds"
                label="Cooldown after a rejection"
                hint="For this long, the same call is denied without a new hold."
              />
              <TextField
                name="shown_args_retention_days"
                label="Days to keep shown arguments"
                hint="Counted from the end of the approval. 0 erases them at once."
                type="number"
                min={0}
                required
                className="max-w-sm"
                format={NUMBER}
              />
              <TextField
                name="event_retention_days"
                label="Days to keep events"
                hint="Empty keeps them all. Approvals and the audit log are always kept."
                type="number"
                min={1}
                placeholder="For ever"
                className="max-w-sm"
                format={DAYS_OR_EVER}
              />
            </div>
          </Form>
        )}
      </Loaded>
    </Section>
  );
}
