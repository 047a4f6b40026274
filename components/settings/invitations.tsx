import { Mail, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { usePagedList } from "@/components/data/use-paged-list";
import { useResource } from "@/components/data/use-resource";
import { TextField } from "@/components/form/fields";
import { ConfirmButton } from "@/components/form/form-dialog";
import { SecretDialog } from "@/components/form/secret-dialog";
import { AgentText } from "@/components/ui/agent-text";
import { DialogButton } from "@/components/ui/dialog-button";
import { Section } from "@/components/ui/page-header";
import { Empty, Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import { RelativeTime } from "@/components/ui/time";
import type { InvitationView } from "@/lib/features/access/invitations";
import type { ChannelList } from "@/lib/features/outbox/status";
import { LocalLinks } from "./local-links";
import { ROLE_TEXT, RoleField } from "./role-field";

function Mailed({ delivery }: InvitationView): ReactNode {
  if (!delivery) return <span className="text-muted">Link only</span>;
  if (delivery.status === "delivered") return "Sent by email";
  if (!delivery.last_error) return <span className="text-muted">Sending…</span>;
  return (
    <span className="text-[13px] text-bad">
      Not sent{delivery.status === "pending" && " yet"}: <AgentText text={delivery.last_error} />
    </span>
  );
}

const COLUMNS: Column<InvitationView>[] = [
  { header: "Email", cell: ({ email }) => <span className="font-medium">{email}</span> },
  { header: "Role", cell: ({ role }) => ROLE_TEXT[role].label },
  { header: "Delivery", className: "w-80", cell: (invitation) => <Mailed {...invitation} /> },
  { header: "Expires", cell: ({ expires_at }) => <RelativeTime at={expires_at} as="future" /> },
];

function invite(close: () => void, byEmail: boolean): ReactNode {
  return (
    <SecretDialog
      title="Invite a member"
      submit={byEmail ? "Send invitation" : "Create link"}
      noun="link"
      description="Whoever has the link can join under this address. It replaces any earlier link for the address."
      present={{ email: "", role: "developer" }}
      create={async ({ values }) => (await api.post<{ url: string }>("invitations", values)).url}
      usage={() =>
        byEmail && (
          <p className="text-muted">
            It also goes by email, so you need not pass it on. The list of invitations shows whether it was
            sent.
          </p>
        )
      }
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
  const channels = useResource<ChannelList>(["config"], "channels").data?.data;
  const byEmail = channels?.some(({ kind, set_up }) => kind === "email" && set_up) ?? false;
  return (
    <Section
      title="Invitations"
      description={
        channels &&
        (byEmail
          ? "The link goes by email. It works once."
          : "No email is sent: you pass the link on yourself. It works once.")
      }
      actions={
        <DialogButton variant="primary" dialog={(close) => invite(close, byEmail)}>
          <Plus /> Invite
        </DialogButton>
      }
    >
      {byEmail && <LocalLinks />}
      <Paged
        list={usePagedList<InvitationView>(["config", "deliveries"], "invitations")}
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
