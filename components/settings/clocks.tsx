import type { ReactNode } from "react";
import { DurationField, readSeconds } from "@/components/ui/duration-field";
import { Field, Input } from "@/components/ui/field";
import type { FormValues } from "@/components/ui/form";
import { Section } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import type { JsonObject } from "@/lib/json/value";
import { SettingsForm } from "./settings-form";
import { useSettings } from "./use-settings";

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

const RETENTIONS = [
  {
    name: "shown_args_retention_days",
    label: "Days to keep shown arguments",
    hint: "Counted from the end of the approval.",
  },
  {
    name: "event_retention_days",
    label: "Days to keep events",
    hint: "0 keeps them all. Approvals and the audit log are always kept.",
  },
] as const;

function read(values: FormValues): JsonObject {
  return {
    ...Object.fromEntries(CLOCKS.map(({ name }) => [name, readSeconds(values, name)])),
    ...Object.fromEntries(RETENTIONS.map(({ name }) => [name, Number(values.text(name))])),
  };
}

export function Clocks(): ReactNode {
  return (
    <Section title="Clocks" description="A rule can set its own time to decide and to claim.">
      <Loaded query={useSettings()}>
        {(settings) => (
          <div className="card p-4 sm:p-5">
            <SettingsForm settings={settings} read={read}>
              {(shown) => (
                <div className="grid gap-5 sm:grid-cols-2">
                  {CLOCKS.map((clock) => (
                    <DurationField key={clock.name} {...clock} seconds={shown[clock.name]} />
                  ))}
                  {RETENTIONS.map(({ name, ...labels }) => (
                    <Field key={name} {...labels}>
                      <Input
                        name={name}
                        type="number"
                        min={0}
                        required
                        className="max-w-sm"
                        defaultValue={shown[name]}
                      />
                    </Field>
                  ))}
                </div>
              )}
            </SettingsForm>
          </div>
        )}
      </Loaded>
    </Section>
  );
}
