import type { ReactNode } from "react";
import { CheckField, ChecksField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { Fieldset } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { saveSettings, useSettings } from "./use-settings";
import { WebhookSecret } from "./webhook-secret";

const EVENTS = [
  { value: "firewall.approval.pending", label: "A call is held" },
  { value: "firewall.approval.approved", label: "A hold is approved" },
  { value: "firewall.approval.rejected", label: "A hold is rejected" },
  { value: "firewall.approval.expired", label: "A hold expires" },
  { value: "firewall.approval.reminder", label: "A hold is about to expire" },
  { value: "firewall.approval.escalated", label: "A hold is escalated" },
];

export function Webhook(): ReactNode {
  return (
    <Section
      title="Webhook"
      description="Tell your own system about holds. Messages are signed and never carry arguments."
    >
      <Loaded query={useSettings()}>
        {(settings) => (
          <div className="card divide-y *:p-4 sm:*:p-5">
            <Form present={settings} draftId="webhook" submit="Save" done="Saved" onSubmit={saveSettings}>
              <TextField
                name="approval_webhook_url"
                label="URL"
                hint="HTTPS only. Leave it empty to turn the webhook off."
                inputMode="url"
                placeholder="https://example.com/hooks/holdpoint"
              />
              {settings.approval_webhook_url && !settings.approval_webhook_secret_set && (
                <Notice tone="warn">
                  Nothing is sent until there is a signing secret: an unsigned message could come from anyone.
                </Notice>
              )}
              <div className="grid gap-4 sm:grid-cols-2">
                <ChecksField name="approval_webhook_events" label="Send when" choices={EVENTS} />
                <Fieldset legend="Callback">
                  <CheckField
                    name="approval_callback_enabled"
                    label="Accept signed decisions"
                    hint="Whoever has the secret can then approve and reject. Off, the webhook only notifies."
                  />
                </Fieldset>
              </div>
            </Form>
            <WebhookSecret isSet={settings.approval_webhook_secret_set} />
          </div>
        )}
      </Loaded>
    </Section>
  );
}
