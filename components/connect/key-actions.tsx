import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { CodeBlock } from "@/components/ui/code-block";
import { FormDialog } from "@/components/ui/dialog";
import { ConfirmButton, DialogButton } from "@/components/ui/dialog-button";
import { Field, Select } from "@/components/ui/field";
import { SecretDialog } from "@/components/ui/secret-dialog";
import type { KeyView } from "@/lib/access/key-view";
import { KeyFields, readKey } from "./key-fields";
import { useSnippetContext } from "./use-snippet-context";
import { curlSnippet } from "./ways/curl";

const issue = async (path: string, body: object): Promise<string> =>
  (await api.post<{ key: string }>(path, body)).key;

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
          create={(values) => issue("keys", readKey(values))}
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
      onSubmit={(values) => api.put(`keys/${id}`, readKey(values, agentKey))}
      onClose={close}
    >
      <KeyFields old={agentKey} />
    </FormDialog>
  );
  const rotate = (close: () => void): ReactNode => (
    <SecretDialog
      title={`Rotate ${name}`}
      description="The key gets a new secret and keeps its approvals."
      submit="Rotate"
      noun="key"
      create={({ text }) => issue(`keys/${id}/rotate`, { overlap_seconds: Number(text("overlap")) })}
      onClose={close}
    >
      <Field label="The old secret stops working">
        <Select name="overlap" defaultValue={3600}>
          <option value={0}>At once</option>
          <option value={3600}>In 1 hour</option>
          <option value={86_400}>In 1 day</option>
        </Select>
      </Field>
    </SecretDialog>
  );
  return (
    <>
      <DialogButton variant="ghost" size="small" dialog={edit}>
        Edit
      </DialogButton>
      <DialogButton variant="ghost" size="small" dialog={rotate}>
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
