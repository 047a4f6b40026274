import type { ReactNode } from "react";
import { DurationField, readSeconds } from "@/components/ui/duration-field";
import { Field, Input } from "@/components/ui/field";
import { Form, type FormValues } from "@/components/ui/form";
import { Section } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { saveSettings, useSettings } from "./use-settings";

const CLOCKS = [
  {
    name: "approval_timeout_seconds",
    label: "Time to decide",
    hint: "After this a hold expires, and the call is refused.",
  },
  {
    name: "approval_use_seconds",
    label: "Time to claim",
    hint: "How long the agent has to make an approved call.",
  },
  {
    name: "rejection_cooldown_seconds",
    label: "Cooldown after a rejection",
    hint: "The same call is denied without a new hold. 0 turns it off.",
  },
] as const;

function save(values: FormValues): Promise<unknown> {
  return saveSettings({
    ...Object.fromEntries(CLOCKS.map(({ name }) => [name, readSeconds(values, name)])),
    shown_args_retention_days: Number(values.text("retention")),
  });
}

export function Clocks(): ReactNode {
  return (
    <Section title="Clocks" description="A rule can set its own time to decide and to claim.">
      <Loaded query={useSettings()}>
        {(settings) => (
          <div className="card p-4 sm:p-5">
            <Form submit="Save" done="Saved" onSubmit={save}>
              <div className="grid gap-5 sm:grid-cols-2">
                {CLOCKS.map((clock) => (
                  <DurationField key={clock.name} {...clock} seconds={settings[clock.name]} />
                ))}
                <Field label="Days to keep shown arguments" hint="Counted from the end of the approval.">
                  <Input
                    name="retention"
                    type="number"
                    min={0}
                    required
                    className="max-w-sm"
                    defaultValue={settings.shown_args_retention_days}
                  />
                </Field>
              </div>
            </Form>
          </div>
        )}
      </Loaded>
    </Section>
  );
}
