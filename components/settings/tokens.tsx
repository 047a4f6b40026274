import { Plus, SquareTerminal } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { usePagedList } from "@/components/data/use-paged-list";
import { useViewer } from "@/components/data/viewer";
import { ChecksField, TextField } from "@/components/form/fields";
import { ConfirmButton } from "@/components/form/form-dialog";
import { SecretDialog } from "@/components/form/secret-dialog";
import { DialogButton } from "@/components/ui/dialog-button";
import { Section } from "@/components/ui/page-header";
import { Empty, Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import { RelativeTime } from "@/components/ui/time";
import type { Permission } from "@/lib/features/access/roles";
import type { TokenView } from "@/lib/features/access/tokens";

const COLUMNS: Column<TokenView>[] = [
  { header: "Name", cell: ({ name }) => <span className="font-medium">{name}</span> },
  { header: "Token", cell: ({ prefix }) => <code className="text-[13px] text-muted">{prefix}…</code> },
  { header: "Scopes", cell: ({ scopes }) => scopes.join(", ") },
  { header: "Member", cell: ({ member_email }) => member_email },
  { header: "Created", cell: ({ created_at }) => <RelativeTime at={created_at} /> },
];

const SCOPES: { value: string; hint: string; needs?: Permission }[] = [
  { value: "read", hint: "Reads all that your role may read." },
  { value: "manage", hint: "Reads and configures, but never decides.", needs: "settings:write" },
  { value: "decide", hint: "Approves and rejects in your name.", needs: "approvals:decide" },
];

function NewToken({ onClose }: { onClose: () => void }): ReactNode {
  const { may } = useViewer();
  const choices = SCOPES.flatMap(({ needs, ...scope }) =>
    !needs || may(needs) ? { ...scope, label: scope.value } : [],
  );
  return (
    <SecretDialog
      title="New token"
      submit="Create token"
      noun="token"
      present={{ name: "", scopes: ["read"] }}
      draftId="new token"
      create={async ({ values }) => (await api.post<{ token: string }>("tokens", values)).token}
      onClose={onClose}
    >
      <TextField name="name" label="Name" required placeholder="What will use it" />
      <ChecksField name="scopes" label="Scopes" choices={choices} />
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
