import { LRUCache } from "lru-cache";
import type { Db } from "@/lib/db/client";
import { keysOf } from "@/lib/features/access/key-lookup";
import { rolesThatCan } from "@/lib/features/access/roles";
import { loadRoster } from "@/lib/features/access/roster";
import { ownersOf, votedOn } from "./deciders";
import { demandsOf, reviewOf, whyCannotApprove } from "./demands";
import { firedSteps, type Escalating } from "./escalation";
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
  const roster = await loadRoster(from, workspaceId);
  const recipients = members.map(({ id, user }) => ({ memberId: id, ...user }));
  // Holds under one rule have one audience, and finding it takes a look at every member.
  const found = new LRUCache<string, Recipient[]>({ max: 200 });
  return (hold) => {
    const review = reviewOf(hold, ownersOf(hold, keys));
    const key = JSON.stringify(review);
    const audience =
      found.get(key) ??
      recipients.filter(({ memberId }) => {
        const member = roster.get(memberId);
        return member && !whyCannotApprove(review, member);
      });
    found.set(key, audience);
    const hasVoted = votedOn(hold, keys, roster);
    return audience.filter(({ memberId }) => !hasVoted(memberId));
  };
}

/** The groups that a hold names, or has been escalated to so far. */
export function groupsOf(hold: Escalating & Pick<Approval, "demandsJson">): string[] {
  const named = demandsOf(hold).flatMap((demand) => demand.reviewer_groups ?? []);
  return [...new Set([...named, ...firedSteps(hold).map(({ group }) => group)])];
}
