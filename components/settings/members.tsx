import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { usePagedList } from "@/components/data/use-paged-list";
import { useViewer } from "@/components/shell/viewer";
import { AgentText } from "@/components/ui/agent-text";
import { FormDialog } from "@/components/ui/dialog";
import { ConfirmButton, DialogButton } from "@/components/ui/dialog-button";
import { Section } from "@/components/ui/page-header";
import { Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import { RelativeTime } from "@/components/ui/time";
import type { MemberView } from "@/lib/access/members";
import { ROLE_TEXT, RoleField } from "./role-field";

const COLUMNS: Column<MemberView>[] = [
  { header: "Email", cell: ({ email }) => <span className="font-medium">{email}</span> },
  { header: "Name", cell: ({ name }) => <AgentText text={name || "–"} /> },
  { header: "Role", cell: ({ role }) => ROLE_TEXT[role].label },
  { header: "Joined", cell: ({ created_at }) => <RelativeTime at={created_at} /> },
];

function actions({ id, email, role }: MemberView): ReactNode {
  const changeRole = (close: () => void): ReactNode => (
    <FormDialog
      title="Change role"
      description={email}
      submit="Save"
      onSubmit={({ text }) => api.put(`members/${id}`, { role: text("role") })}
      onClose={close}
    >
      <RoleField initial={role} />
    </FormDialog>
  );
  return (
    <>
      <DialogButton variant="ghost" size="small" dialog={changeRole}>
        Change role
      </DialogButton>
      <ConfirmButton
        label="Remove"
        title={`Remove ${email}?`}
        description="They lose access at once, and their tokens stop working. Their decisions stay in the audit log."
        onConfirm={() => api.delete(`members/${id}`)}
      />
    </>
  );
}

export function Members(): ReactNode {
  const { may } = useViewer();
  return (
    <Section title="Members">
      <Paged list={usePagedList<MemberView>(["config"], "members")} empty={null}>
        {(rows) => (
          <Table
            label="Members"
            rows={rows}
            rowKey={({ id }) => id}
            columns={COLUMNS}
            actions={may("members:write") ? actions : undefined}
          />
        )}
      </Paged>
    </Section>
  );
}
