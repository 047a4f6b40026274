import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { ConfirmButton, FormDialog } from "@/components/form/form-dialog";
import { SecretDialog } from "@/components/form/secret-dialog";
import { CodeBlock } from "@/components/ui/code-block";
import { DialogButton } from "@/components/ui/dialog-button";
import type { KeyView } from "@/lib/features/keys/view";
import { KeyFields, NEW_KEY } from "./key-fields";
import { RotateKey } from "./rotate-key";
import { useSnippetContext } from "./use-snippet-context";
import { curlSnippet } from "./ways/curl";

export function NewKey(): ReactNode {
  const { url } = useSnippetContext();
  const usage = (key: string): ReactNode => (
    <div className="space-y-2">
      <p className="text-muted">With the gateway scope, this sends a first call:</p>
      <CodeBlock label="command" code={curlSnippet({ url, key })} />
    </div>
  );
  return (
    <DialogButton
      variant="primary"
      dialog={(close) => (
        <SecretDialog
          title="New key"
          submit="Create key"
          noun="key"
          present={NEW_KEY}
          draftId="new key"
          create={async ({ values }) => (await api.post<{ key: string }>("keys", values)).key}
          usage={usage}
          onClose={close}
        >
          <KeyFields />
        </SecretDialog>
      )}
    >
      <Plus /> New key
    </DialogButton>
  );
}

export function KeyActions({ agentKey }: { agentKey: KeyView }): ReactNode {
  const { id, name } = agentKey;
  const edit = (close: () => void): ReactNode => (
    <FormDialog
      title={`Edit ${name}`}
      submit="Save"
      present={agentKey}
      draftId={`key ${id}`}
      onSubmit={({ changes, expected }) => api.put(`keys/${id}`, { ...changes, expected })}
      onClose={close}
    >
      <KeyFields />
    </FormDialog>
  );
  return (
    <>
      <DialogButton variant="ghost" size="small" dialog={edit}>
        Edit
      </DialogButton>
      <DialogButton
        variant="ghost"
        size="small"
        dialog={(close) => <RotateKey agentKey={agentKey} onClose={close} />}
      >
        Rotate
      </DialogButton>
      <ConfirmButton
        label="Revoke"
        title={`Revoke ${name}?`}
        description="It stops working at once, and its open approvals are withdrawn. This cannot be undone."
        onConfirm={() => api.delete(`keys/${id}`)}
      />
    </>
  );
}
