import { db, type Prisma } from "@/lib/db/client";
import type { Caller } from "@/lib/features/access/caller";
import { keysOf } from "@/lib/features/access/key-lookup";
import { readTeammate, rosterOf, type Teammate } from "@/lib/features/access/roster";
import { votedOn } from "./deciders";
import { demandsOf, reviewOf, whyCannotApprove, type Owners, type Reviewed } from "./demands";
import { withVotes } from "./votes";

type Kind = Omit<Reviewed, "namingsJson">;

/** How many of the holds that a member has voted on are looked at again, the oldest first. */
const MOST_VOTED = 200;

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

async function needingTheirVoteAgain({ workspaceId, id: memberId }: Caller): Promise<string[]> {
  const rows = await db().approval.findMany({
    where: { workspaceId, state: "pending", votes: { some: { memberId } } },
    orderBy: { seq: "asc" },
    take: MOST_VOTED,
  });
  const [keys, roster] = [await keysOf.recent(workspaceId), await rosterOf.recent(workspaceId)];
  const holds = await withVotes(db(), workspaceId, rows);
  return holds.filter((hold) => !votedOn(hold, keys, roster)(memberId)).map(({ id }) => id);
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
    AND: { OR: [{ votes: { none: { memberId: id } } }, { id: { in: await needingTheirVoteAgain(caller) } }] },
  };
}
