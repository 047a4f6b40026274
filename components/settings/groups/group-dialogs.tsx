import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { TextField } from "@/components/form/fields";
import { OPTIONAL_TEXT } from "@/components/form/formats";
import { FormDialog } from "@/components/form/form-dialog";
import type { Submission } from "@/components/form/use-draft";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import type { MemberView } from "@/lib/features/access/members";
import { can } from "@/lib/features/access/roles";
import type { GroupView } from "@/lib/features/groups/view";
import { MembersField } from "./members-field";
import { RuleLinks } from "./rule-links";
import type { Directory } from "./use-directory";

type Values = Omit<GroupView, "id">;

interface Props {
  directory: Directory;
  onClose: () => void;
}

export function hasApprover(emails: string[], members: MemberView[]): boolean {
  return members.some(({ email, role }) => emails.includes(email) && can(role, "approvals:decide"));
}

/** Edits a group or, with only a name to start from, makes one. */
export function GroupDialog({
  group: { id, name = "", members = [], slack_channel = null },
  directory,
  onClose,
}: Props & { group: Partial<GroupView> }): ReactNode {
  const rules = directory.rulesNaming.get(name);
  const isNameFixed = id !== undefined && rules !== undefined;
  const save = ({ values, changes, expected }: Submission<Values>): Promise<unknown> =>
    id === undefined ? api.post("groups", values) : api.put(`groups/${id}`, { ...changes, expected });
  return (
    <FormDialog<Values>
      title={id === undefined ? "New group" : `Edit the group ${name}`}
      description={id !== undefined && "A change of members applies to pending holds too."}
      submit={id === undefined ? "Create group" : "Save"}
      present={{ name, members, slack_channel }}
      onSubmit={save}
      onClose={onClose}
    >
      {(values) => (
        <>
          <TextField
            name="name"
            label="Name"
            hint={isNameFixed ? "It cannot change while a rule names the group." : "As rules will name it."}
            placeholder="finance"
            autoCapitalize="off"
            readOnly={isNameFixed}
            required
          />
          <MembersField members={directory.members} />
          <TextField
            name="slack_channel"
            label="Slack channel"
            hint="Optional. With Slack connected, the group's holds are posted there. Invite the app to it."
            placeholder="#finance-approvals"
            autoCapitalize="off"
            format={OPTIONAL_TEXT}
          />
          {rules && values.name === name && !hasApprover(values.members, directory.members) && (
            <Notice tone="warn">
              Nobody in this group can approve, and it is named by <RuleLinks rules={rules} />.
            </Notice>
          )}
        </>
      )}
    </FormDialog>
  );
}

export function DeleteGroupDialog({ group, directory, onClose }: Props & { group: GroupView }): ReactNode {
  const rules = directory.rulesNaming.get(group.name);
  if (!rules) {
    return (
      <FormDialog
        title={`Delete the group ${group.name}?`}
        description="No rule names it. Its members stay in the workspace."
        submit="Delete"
        variant="danger"
        onSubmit={() => api.delete(`groups/${group.id}`)}
        onClose={onClose}
      />
    );
  }
  return (
    <Dialog title={`The group ${group.name} is in use`} onClose={onClose}>
      <div className="flex flex-col gap-4">
        <Notice tone="warn">
          Holds would wait for nobody. Before deleting it, take it out of <RuleLinks rules={rules} />.
        </Notice>
        <Button className="self-end" onClick={onClose}>
          Keep the group
        </Button>
      </div>
    </Dialog>
  );
}
