import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { FormDialog } from "@/components/ui/dialog";
import { ConfirmButton, DialogButton } from "@/components/ui/dialog-button";
import { Field, Input } from "@/components/ui/field";
import { SecretDialog } from "@/components/ui/secret-dialog";
import { saveSettings } from "./use-settings";

const store = (secret: string): Promise<unknown> => saveSettings({ approval_webhook_secret: secret });

async function generate(): Promise<string> {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  const secret = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  await store(secret);
  return secret;
}

export function WebhookSecret({ isSet }: { isSet: boolean }): ReactNode {
  const description = isSet
    ? "The present secret stops working at once."
    : "Your receiver needs the same secret.";
  const enter = (close: () => void): ReactNode => (
    <FormDialog
      title="Signing secret"
      description={description}
      submit="Save secret"
      onSubmit={({ text }) => store(text("secret"))}
      onClose={close}
    >
      <Field label="Secret" hint="16 to 255 characters. It is never shown again.">
        <Input
          name="secret"
          type="password"
          autoComplete="new-password"
          required
          minLength={16}
          pattern=".*\S.*"
        />
      </Field>
    </FormDialog>
  );
  return (
    <div
      role="group"
      aria-label="Signing secret"
      className="flex flex-wrap items-center justify-between gap-3"
    >
      <div>
        <p className="flex items-center gap-2 font-medium">
          Signing secret{" "}
          {isSet ? (
            <Badge tone="good" icon={Lock}>
              Set
            </Badge>
          ) : (
            <Badge>Not set</Badge>
          )}
        </p>
        <p className="text-[13px] text-muted">Signs each message, and proves that a callback is yours.</p>
      </div>
      <div className="flex gap-2">
        {isSet && (
          <ConfirmButton
            label="Clear"
            title="Clear the secret?"
            description="No webhook is sent and no callback is accepted until a new one is set."
            onConfirm={() => store("")}
          />
        )}
        <DialogButton size="small" dialog={enter}>
          {isSet ? "Replace" : "Enter"}
        </DialogButton>
        <DialogButton
          size="small"
          dialog={(close) => (
            <SecretDialog
              title="Generate a secret"
              description={description}
              submit="Generate"
              noun="secret"
              create={generate}
              onClose={close}
            />
          )}
        >
          Generate
        </DialogButton>
      </div>
    </div>
  );
}
