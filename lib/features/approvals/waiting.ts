import { db, type Prisma } from "@/lib/db/client";
import type { Caller } from "@/lib/features/access/caller";
import { keysOf } from "@/lib/features/access/key-lookup";
import { readTeammate, type Teammate } from "@/lib/features/access/roster";
import { demandsOf, reviewOf, whyCannotApprove, type Owners, type Reviewed } from "./demands";

type Kind = Omit<Reviewed, "namingsJson">;

function approvableBy(member: Teammate, kinds: Kind[], owners: Owners): Prisma.ApprovalWhereInput {
  const admits = (kind: Kind): boolean =>
    !whyCannotApprove(reviewOf({ ...kind, namingsJson: null }, owners), member);
  // Most need no escalation, and one list of their demands keeps the query short.
  const always = new Set(
    kinds.filter((kind) => admits({ ...kind, escalatedSeconds: 0 })).map((kind) => kind.demandsJson),
  );
  const escalated = kinds.filter((kind) => !always.has(kind.demandsJson) && admits(kind));
  return { OR: [{ demandsJson: { in: [...always] } }, ...escalated] };
}

/**
 * The filter for the holds, among those that a member can see, that they may approve and have not voted on. Holds come
 * in few kinds, so each kind is tried once and the database does the rest.
 */
export async function waitingFor(caller: Caller): Promise<Prisma.ApprovalWhereInput> {
  const { workspaceId, id, email } = caller;
  // A role limits only what they can see, which is another filter's job.
  const member = await readTeammate(db(), { ...caller, role: "developer" });
  const kinds = await db().approval.groupBy({
    by: ["demandsJson", "escalationJson", "escalatedSeconds"],
    where: { workspaceId, state: "pending", demandsJson: { not: "[]" } },
  });
  const keys = [...(await keysOf.recent(workspaceId)).values()];
  const notOwn = {
    keyId: { notIn: keys.flatMap((key) => (key.ownerEmail === email ? key.id : [])) },
    OR: [{ ownerEmail: null }, { ownerEmail: { not: email } }],
  };
  const barringOwner = kinds.filter((kind) => demandsOf(kind).some((demand) => demand.forbid_self_review));
  return {
    state: "pending",
    OR: [
      { demandsJson: "[]" },
      approvableBy(member, kinds, [email]),
      { AND: [notOwn, approvableBy(member, barringOwner, [])] },
    ],
    votes: { none: { memberId: id } },
  };
}
