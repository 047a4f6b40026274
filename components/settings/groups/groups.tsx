import { Plus, TriangleAlert, Users } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useViewer } from "@/components/data/viewer";
import { Button } from "@/components/ui/button";
import { DialogButton } from "@/components/ui/dialog-button";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { Empty, Loaded } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import type { GroupView } from "@/lib/features/groups/view";
import { DeleteGroupDialog, GroupDialog, hasApprover } from "./group-dialogs";
import { RuleLinks } from "./rule-links";
import { useDirectory, type Directory } from "./use-directory";

const MOST_LISTED = 4;
const NONE = <span className="text-muted">None</span>;

function columnsOf({ members: everyone, rulesNaming }: Directory): Column<GroupView>[] {
  return [
    { header: "Group", cell: ({ name }) => <span className="font-medium">{name}</span> },
    {
      header: "Members",
      cell: ({ members }) => (
        <>
          {members.slice(0, MOST_LISTED).map((email) => (
            <p key={email}>{email}</p>
          ))}
          {members.length > MOST_LISTED && (
            <p className="text-muted">and {members.length - MOST_LISTED} more</p>
          )}
          {!hasApprover(members, everyone) && (
            <p className="text-warn">
              <TriangleAlert className="mr-1.5 inline size-3.5 align-[-2px]" />
              Nobody who can approve
            </p>
          )}
        </>
      ),
    },
    { header: "Slack", cell: ({ slack_channel }) => slack_channel ?? NONE },
    {
      header: "Rules",
      cell: ({ name }) => {
        const rules = rulesNaming.get(name);
        return rules ? <RuleLinks rules={rules} /> : NONE;
      },
    },
  ];
}

function MissingGroups({
  directory: { groups, rulesNaming },
  onCreate,
}: {
  directory: Directory;
  onCreate?: (name: string) => void;
}): ReactNode {
  return [...rulesNaming]
    .filter(([name]) => !groups.some((group) => group.name === name))
    .map(([name, rules]) => (
      <Notice key={name} tone="warn">
        There is no group <strong className="font-medium">{name}</strong>, though it is named by{" "}
        <RuleLinks rules={rules} />.{" "}
        {onCreate && (
          <button type="button" className="font-medium underline" onClick={() => onCreate(name)}>
            Create it
          </button>
        )}
      </Notice>
    ));
}

export function Groups(): ReactNode {
  const mayEdit = useViewer().may("members:write");
  const query = useDirectory();
  const [newName, setNewName] = useState<string>();
  const actionsIn = (directory: Directory) =>
    function Actions(group: GroupView): ReactNode {
      return Object.entries({ Edit: GroupDialog, Delete: DeleteGroupDialog }).map(([label, Shown]) => (
        <DialogButton
          key={label}
          variant="ghost"
          size="small"
          dialog={(onClose) => <Shown {...{ group, directory, onClose }} />}
        >
          {label}
        </DialogButton>
      ));
    };
  return (
    <Section
      title="Groups"
      description="A rule can ask a group to approve its holds, or escalate to one when nobody answers."
      actions={
        mayEdit && (
          <Button variant="primary" disabled={!query.data} onClick={() => setNewName("")}>
            <Plus /> New group
          </Button>
        )
      }
    >
      <Loaded query={query}>
        {(directory) => (
          <>
            <MissingGroups directory={directory} onCreate={mayEdit ? setNewName : undefined} />
            {directory.groups.length === 0 ? (
              <Empty
                icon={Users}
                title="No groups yet"
                description={
                  mayEdit
                    ? "Make one, such as finance, and choose it in a rule under “Who may approve”."
                    : "An admin can make one."
                }
              />
            ) : (
              <Table
                label="Groups"
                rows={directory.groups}
                rowKey={({ id }) => id}
                columns={columnsOf(directory)}
                actions={mayEdit ? actionsIn(directory) : undefined}
              />
            )}
            {newName !== undefined && (
              <GroupDialog
                group={{ name: newName }}
                directory={directory}
                onClose={() => setNewName(undefined)}
              />
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
