import { Mail, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { usePagedList } from "@/components/data/use-paged-list";
import { TextField } from "@/components/form/fields";
import { ConfirmButton } from "@/components/form/form-dialog";
import { SecretDialog } from "@/components/form/secret-dialog";
import { DialogButton } from "@/components/ui/dialog-button";
import { Section } from "@/components/ui/page-header";
import { Empty, Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import { RelativeTime } from "@/components/ui/time";
import type { InvitationView } from "@/lib/features/access/invitations";
import { ROLE_TEXT, RoleField } from "./role-field";

const COLUMNS: Column<InvitationView>[] = [
  { header: "Email", cell: ({ email }) => <span className="font-medium">{email}</span> },
  { header: "Role", cell: ({ role }) => ROLE_TEXT[role].label },
  { header: "Expires", cell: ({ expires_at }) => <RelativeTime at={expires_at} as="future" /> },
];

function invite(close: () => void): ReactNode {
  return (
    <SecretDialog
      title="Invite a member"
      submit="Create link"
      noun="link"
      description="Whoever has the link can join under this address. It replaces any earlier link for the address."
      present={{ email: "", role: "developer" }}
      create={async ({ values }) => (await api.post<{ url: string }>("invitations", values)).url}
      onClose={close}
    >
      <TextField name="email" label="Email" type="email" required />
      <RoleField />
    </SecretDialog>
  );
}

function actions({ id, email }: InvitationView): ReactNode {
  return (
    <ConfirmButton
      label="Revoke"
      title={`Revoke the invitation for ${email}?`}
      description="Its link stops working."
      onConfirm={() => api.delete(`invitations/${id}`)}
    />
  );
}

export function Invitations(): ReactNode {
  return (
    <Section
      title="Invitations"
      description="No email is sent: you pass the link on yourself. It works once."
      actions={
        <DialogButton variant="primary" dialog={invite}>
          <Plus /> Invite
        </DialogButton>
      }
    >
      <Paged
        list={usePagedList<InvitationView>(["config"], "invitations")}
        empty={<Empty icon={Mail} title="No open invitations" />}
      >
        {(rows) => (
          <Table
            label="Invitations"
            rows={rows}
            rowKey={({ id }) => id}
            columns={COLUMNS}
            actions={actions}
          />
        )}
      </Paged>
    </Section>
  );
}
