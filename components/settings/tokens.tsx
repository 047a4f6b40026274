import { Plus, SquareTerminal } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { usePagedList } from "@/components/data/use-paged-list";
import { useViewer } from "@/components/shell/viewer";
import { ConfirmButton, DialogButton } from "@/components/ui/dialog-button";
import { Checkbox, Field, Fieldset, Input } from "@/components/ui/field";
import { Section } from "@/components/ui/page-header";
import { SecretDialog } from "@/components/ui/secret-dialog";
import { Empty, Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import { RelativeTime } from "@/components/ui/time";
import type { TokenView } from "@/lib/access/tokens";

const COLUMNS: Column<TokenView>[] = [
  { header: "Name", cell: ({ name }) => <span className="font-medium">{name}</span> },
  { header: "Token", cell: ({ prefix }) => <code className="text-[13px] text-muted">{prefix}…</code> },
  { header: "Scopes", cell: ({ scopes }) => scopes.join(", ") },
  { header: "Member", cell: ({ member_email }) => member_email },
  { header: "Created", cell: ({ created_at }) => <RelativeTime at={created_at} /> },
];

function NewToken({ onClose }: { onClose: () => void }): ReactNode {
  const { may } = useViewer();
  return (
    <SecretDialog
      title="New token"
      submit="Create token"
      noun="token"
      create={async ({ text, list }) =>
        (await api.post<{ token: string }>("tokens", { name: text("name"), scopes: list("scopes") })).token
      }
      onClose={onClose}
    >
      <Field label="Name">
        <Input name="name" required placeholder="What will use it" />
      </Field>
      <Fieldset legend="Scopes">
        <Checkbox
          name="scopes"
          value="read"
          label="read"
          hint="Reads all that your role may read."
          defaultChecked
        />
        {may("settings:write") && (
          <Checkbox
            name="scopes"
            value="manage"
            label="manage"
            hint="Reads and configures, but never decides."
          />
        )}
        {may("approvals:decide") && (
          <Checkbox name="scopes" value="decide" label="decide" hint="Approves and rejects in your name." />
        )}
      </Fieldset>
    </SecretDialog>
  );
}

function actions({ id, name }: TokenView): ReactNode {
  return (
    <ConfirmButton
      label="Revoke"
      title={`Revoke ${name}?`}
      description="Whatever uses it stops working at once."
      onConfirm={() => api.delete(`tokens/${id}`)}
    />
  );
}

export function Tokens(): ReactNode {
  return (
    <Section
      title="Tokens"
      description="A token lets a script act as you. Never give one to an agent: agents get keys."
      actions={
        <DialogButton variant="primary" dialog={(close) => <NewToken onClose={close} />}>
          <Plus /> New token
        </DialogButton>
      }
    >
      <Paged
        list={usePagedList<TokenView>(["config"], "tokens")}
        empty={<Empty icon={SquareTerminal} title="No tokens yet" />}
      >
        {(rows) => (
          <Table label="Tokens" rows={rows} rowKey={({ id }) => id} columns={COLUMNS} actions={actions} />
        )}
      </Paged>
    </Section>
  );
}
