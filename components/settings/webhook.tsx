import type { ReactNode } from "react";
import { Checkbox, Field, Fieldset, Input } from "@/components/ui/field";
import type { FormValues } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import type { JsonObject } from "@/lib/json/value";
import { SettingsForm } from "./settings-form";
import { useSettings } from "./use-settings";
import { WebhookSecret } from "./webhook-secret";

const EVENTS = [
  ["firewall.approval.pending", "A call is held"],
  ["firewall.approval.approved", "A hold is approved"],
  ["firewall.approval.rejected", "A hold is rejected"],
  ["firewall.approval.expired", "A hold expires"],
] as const;

function read({ text, list, checked }: FormValues): JsonObject {
  return {
    approval_webhook_url: text("url"),
    approval_webhook_events: list("events"),
    approval_callback_enabled: checked("callback"),
  };
}

export function Webhook(): ReactNode {
  return (
    <Section
      title="Webhook"
      description="Tell your own system about holds. Messages are signed and never carry arguments."
    >
      <Loaded query={useSettings()}>
        {(settings) => (
          <div className="card divide-y *:p-4 sm:*:p-5">
            <SettingsForm settings={settings} read={read}>
              {(shown) => (
                <>
                  <Field label="URL" hint="HTTPS only. Leave it empty to turn the webhook off.">
                    <Input
                      name="url"
                      inputMode="url"
                      placeholder="https://example.com/hooks/holdpoint"
                      defaultValue={shown.approval_webhook_url}
                    />
                  </Field>
                  {settings.approval_webhook_url && !settings.approval_webhook_secret_set && (
                    <Notice tone="warn">
                      Nothing is sent until there is a signing secret: an unsigned message could come from
                      anyone.
                    </Notice>
                  )}
                  <div className="grid gap-4 sm:grid-cols-2">
                    <Fieldset legend="Send when">
                      {EVENTS.map(([event, label]) => (
                        <Checkbox
                          key={event}
                          name="events"
                          value={event}
                          label={label}
                          defaultChecked={shown.approval_webhook_events.includes(event)}
                        />
                      ))}
                    </Fieldset>
                    <Fieldset legend="Callback">
                      <Checkbox
                        name="callback"
                        label="Accept signed decisions"
                        hint="Whoever has the secret can then approve and reject. Off, the webhook only notifies."
                        defaultChecked={shown.approval_callback_enabled}
                      />
                    </Fieldset>
                  </div>
                </>
              )}
            </SettingsForm>
            <WebhookSecret isSet={settings.approval_webhook_secret_set} />
          </div>
        )}
      </Loaded>
    </Section>
  );
}
