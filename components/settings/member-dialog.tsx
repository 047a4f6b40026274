import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useResource } from "@/components/data/use-resource";
import { useViewer } from "@/components/data/viewer";
import { CheckField } from "@/components/form/fields";
import { FormDialog } from "@/components/form/form-dialog";
import type { Submission } from "@/components/form/use-draft";
import { Dialog } from "@/components/ui/dialog";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Loading } from "@/components/ui/states";
import type { Departure } from "@/lib/features/access/departure";
import type { MemberView } from "@/lib/features/access/members";
import { can, ROLES, type Role } from "@/lib/features/access/roles";
import { StrandedGroups } from "./groups/stranded-groups";
import { RoleField } from "./role-field";

type Values = { role: Role; replace_secret: boolean };

function KnownSecrets({ departure }: { departure: Departure }): ReactNode {
  const secrets = [
    {
      setBy: departure.webhook_secret_set_by,
      name: "the webhook secret",
      risk: "they can still approve holds by callback until it is replaced",
    },
    {
      setBy: departure.slack_secret_set_by,
      name: "Slack's signing secret",
      risk: "they can still forge decisions from Slack until it is regenerated there and entered here",
    },
  ];
  return secrets.map(({ setBy, name, risk }) =>
    setBy === "this_member" ? (
      <Notice key={name} tone="warn">
        They set {name}, so {risk}.
      </Notice>
    ) : (
      setBy && (
        <Notice key={name}>
          If they were told {name}, {risk}.
        </Notice>
      )
    ),
  );
}

interface MemberDialogProps {
  member: MemberView;
  /** Otherwise their role is changed. */
  removing: boolean;
  /** Called after the change, since until then the member could set a secret of their own again. */
  onReplaceSecret: () => void;
  onClose: () => void;
}

/** Removes a member or changes their role, after saying what that ends and what it leaves open. */
export function MemberDialog({ member, removing, onReplaceSecret, onClose }: MemberDialogProps): ReactNode {
  const { id, email } = member;
  const isSelf = useViewer().account.email === email;
  const { data, error, isFetchedAfterMount } = useResource<Departure>(["config"], `members/${id}/departure`);
  // An answer kept from the last time that the dialog was open may be out of date.
  const departure = isFetchedAfterMount ? data : undefined;
  const title = removing ? `Remove ${email}?` : `Change the role of ${email}`;
  if (!departure) {
    return <Dialog {...{ title, onClose }}>{error ? <ErrorNotice error={error} /> : <Loading />}</Dialog>;
  }

  const losesRights = (role: Role): boolean => removing || ROLES.indexOf(role) < ROLES.indexOf(member.role);
  const offersSecret = (role: Role): boolean =>
    losesRights(role) &&
    departure.webhook_secret_set_by !== null &&
    !(isSelf && (removing || !can(role, "settings:write")));
  const save = async ({ values: { role, replace_secret }, expected }: Submission<Values>): Promise<void> => {
    if (removing) await api.delete(`members/${id}`);
    else await api.put(`members/${id}`, { role, expected: { role: expected.role ?? role } });
    if (replace_secret && offersSecret(role)) onReplaceSecret();
  };
  const invitations = departure.open_invitations;
  return (
    <FormDialog<Values>
      {...{ title, onClose }}
      description={
        removing &&
        "They can no longer open this workspace, and their tokens for it stop working. Their decisions stay in the audit log."
      }
      submit={removing ? "Remove" : "Save"}
      variant={removing ? "danger" : "primary"}
      present={{ role: member.role, replace_secret: departure.webhook_secret_set_by === "this_member" }}
      onSubmit={save}
    >
      {({ role }) => (
        <>
          {!removing && <RoleField />}
          {losesRights(role) && isSelf && (
            <Notice tone="warn">This is you. Only another admin can undo it.</Notice>
          )}
          {losesRights(role) && invitations > 0 && (
            <Notice>
              {invitations === 1
                ? "An open invitation that they made ends"
                : `${invitations} open invitations that they made end`}{" "}
              too.
            </Notice>
          )}
          {(removing || !can(role, "approvals:decide")) && <StrandedGroups email={email} />}
          {losesRights(role) && <KnownSecrets departure={departure} />}
          {offersSecret(role) && <CheckField name="replace_secret" label="Replace the webhook secret next" />}
        </>
      )}
    </FormDialog>
  );
}
