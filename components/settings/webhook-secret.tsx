import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { TextField } from "@/components/form/fields";
import { ConfirmButton, FormDialog } from "@/components/form/form-dialog";
import { TEXT } from "@/components/form/formats";
import { SecretDialog } from "@/components/form/secret-dialog";
import { Badge } from "@/components/ui/badge";
import { DialogButton } from "@/components/ui/dialog-button";
import { useSettings } from "./use-settings";

/** What storing a secret will do, and a way to store one that the server refuses unless that is still so. */
function useSecret(): { effect: string; store: (secret: string) => Promise<string> } {
  const isSet = useSettings().data?.approval_webhook_secret_set ?? true;
  return {
    effect: isSet ? "The present secret stops working at once." : "Your receiver needs the same secret.",
    store: async (secret) => {
      const expected = { approval_webhook_secret_set: isSet };
      await api.put("firewall/settings", { approval_webhook_secret: secret, expected });
      return secret;
    },
  };
}

function randomSecret(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function GenerateSecretDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { effect, store } = useSecret();
  return (
    <SecretDialog
      title="Generate a secret"
      description={effect}
      submit="Generate"
      noun="secret"
      create={() => store(randomSecret())}
      onClose={onClose}
    />
  );
}

export function WebhookSecret({ isSet }: { isSet: boolean }): ReactNode {
  const { effect, store } = useSecret();
  const enter = (close: () => void): ReactNode => (
    <FormDialog
      title="Signing secret"
      description={effect}
      submit="Save secret"
      present={{ approval_webhook_secret: "" }}
      onSubmit={({ values }) => store(values.approval_webhook_secret)}
      onClose={close}
    >
      <TextField
        name="approval_webhook_secret"
        label="Secret"
        hint="16 to 255 characters. It is never shown again."
        type="password"
        autoComplete="new-password"
        required
        minLength={16}
        pattern=".*\S.*"
        format={TEXT}
      />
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
        <DialogButton size="small" dialog={(close) => <GenerateSecretDialog onClose={close} />}>
          Generate
        </DialogButton>
      </div>
    </div>
  );
}
