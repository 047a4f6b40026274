import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useResource } from "@/components/data/use-resource";
import { CheckField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { ConfirmButton } from "@/components/form/form-dialog";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { RelativeTime } from "@/components/ui/time";
import type { SlackView } from "@/lib/integrations/slack/view";
import { Deliveries } from "./deliveries";

function SlackForm({ slack }: { slack: SlackView }): ReactNode {
  const { connected } = slack;
  const secret = {
    type: "password",
    autoComplete: "new-password",
    required: !connected,
    placeholder: connected ? "Set. Paste another to replace it." : undefined,
  };
  return (
    <Form
      present={{ ...slack, bot_token: "", signing_secret: "" }}
      draftId="slack"
      submit={connected ? "Save" : "Connect"}
      done="Saved"
      onSubmit={({ changes, expected }) => api.put("slack", { ...changes, expected })}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          name="bot_token"
          label="Bot token"
          hint="Under OAuth & Permissions. It starts with xoxb-."
          {...secret}
        />
        <TextField name="signing_secret" label="Signing secret" hint="Under Basic Information." {...secret} />
      </div>
      <TextField
        name="channel"
        label="Channel"
        hint="Its name, its ID or a link to it. Invite the app to the channel."
        required
        placeholder="#approvals"
      />
      <CheckField
        name="show_args"
        label="Send argument values"
        hint="Those that a rule shows, with credentials masked. Everyone in the channel can read them."
      />
    </Form>
  );
}

export function Slack(): ReactNode {
  const query = useResource<SlackView>(["config", "deliveries"], "slack");
  const connected = query.data?.connected;
  return (
    <>
      <Section
        title="Slack"
        description={
          connected
            ? `Connected to ${query.data?.team}. A click counts for the member with the same email.`
            : "Approve and reject holds from a channel. Make the Slack app from the manifest in docs/slack.md."
        }
        actions={
          connected && (
            <ConfirmButton
              label="Disconnect"
              title="Disconnect Slack?"
              description="The token and the secret are erased. Messages already in Slack stay as they are, and their buttons stop working."
              onConfirm={() => api.delete("slack")}
            />
          )
        }
      >
        <Loaded query={query}>
          {(slack) => (
            <>
              {slack.last_error_at && (
                <Notice tone="bad">
                  Last error, <RelativeTime at={slack.last_error_at} />: {slack.last_error}.
                </Notice>
              )}
              <div className="card divide-y *:p-4 sm:*:p-5">
                <SlackForm slack={slack} />
                <div>
                  <Field
                    label="Request URL"
                    hint="For the app's Interactivity setting. Slack must reach it over HTTPS."
                  >
                    <Input readOnly value={slack.request_url} />
                  </Field>
                </div>
              </div>
            </>
          )}
        </Loaded>
      </Section>
      {connected && <Deliveries destination="slack" />}
    </>
  );
}
