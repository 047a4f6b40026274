import { useState, type ReactNode } from "react";
import { usePagedList } from "@/components/data/use-paged-list";
import { useViewer } from "@/components/data/viewer";
import { DialogButton } from "@/components/ui/dialog-button";
import { Section } from "@/components/ui/page-header";
import { Person } from "@/components/ui/person";
import { Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import { RelativeTime } from "@/components/ui/time";
import type { MemberView } from "@/lib/features/access/members";
import { MemberDialog } from "./member-dialog";
import { ROLE_TEXT } from "./role-field";
import { GenerateSecretDialog } from "./webhook-secret";

const COLUMNS: Column<MemberView>[] = [
  {
    header: "Member",
    cell: ({ name, email }) => (
      <span className="font-medium">
        <Person stacked {...{ name, email }} />
      </span>
    ),
  },
  { header: "Role", cell: ({ role }) => ROLE_TEXT[role].label },
  { header: "Joined", cell: ({ created_at }) => <RelativeTime at={created_at} /> },
];

export function Members(): ReactNode {
  const { may } = useViewer();
  const [replacing, setReplacing] = useState(false);
  const actions = (member: MemberView): ReactNode =>
    [false, true].map((removing) => (
      <DialogButton
        key={String(removing)}
        variant="ghost"
        size="small"
        dialog={(onClose) => (
          <MemberDialog {...{ member, removing, onClose }} onReplaceSecret={() => setReplacing(true)} />
        )}
      >
        {removing ? "Remove" : "Change role"}
      </DialogButton>
    ));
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
      {replacing && <GenerateSecretDialog onClose={() => setReplacing(false)} />}
    </Section>
  );
}
