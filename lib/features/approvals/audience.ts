import type { Db } from "@/lib/db/client";
import { keysOf } from "@/lib/features/access/key-lookup";
import { rolesThatCan } from "@/lib/features/access/roles";
import { ownersOf } from "./deciders";
import { demandsOf, whyCannotApprove } from "./demands";
import type { Approval } from "./record";

export interface Recipient {
  memberId: number;
  email: string;
  name: string;
}

/** Loads the workspace's members once, and returns the function that says who may now approve a hold and has not voted. */
export async function audienceIn(from: Db, workspaceId: number): Promise<(hold: Approval) => Recipient[]> {
  const keys = await keysOf.recent(workspaceId);
  const members = await from.member.findMany({
    where: { workspaceId, role: { in: rolesThatCan("approvals:decide") } },
    select: { id: true, user: { select: { email: true, name: true } } },
  });
  const recipients = members.map(({ id, user }) => ({ memberId: id, ...user }));
  return (hold) => {
    const demands = demandsOf(hold);
    const owners = ownersOf(hold, keys);
    return recipients.filter(
      ({ memberId, email }) =>
        !whyCannotApprove(demands, email, owners) && !hold.votes.some(({ by }) => by.member_id === memberId),
    );
  };
}
