import type { Key } from "@/lib/db/client";
import type { Roster } from "@/lib/features/access/roster";
import { hasLapsed, reviewOf, votesMeet, type Owners } from "./demands";
import type { Approval } from "./record";
import type { Vote } from "./votes";

export function ownersOf(approval: Pick<Approval, "keyId" | "ownerEmail">, keys: Map<number, Key>): Owners {
  return [approval.ownerEmail, keys.get(approval.keyId)?.ownerEmail];
}

/** The votes on a pending hold that count no longer. */
export function lapsedVotes(approval: Approval, roster: Roster): Vote[] {
  if (approval.state !== "pending" || approval.votes.length === 0) return [];
  const review = reviewOf(approval, []);
  return approval.votes.filter((vote) => hasLapsed(review, vote, roster));
}

/**
 * Tells whether a member has voted, and voting again would change nothing. An escalation or a change of group can make a
 * pending hold's votes enough. Only a vote approves, so one of them must then be cast again.
 */
export function votedOn(
  approval: Approval,
  keys: Map<number, Key>,
  roster: Roster,
): (memberId: number) => boolean {
  const lapsed = lapsedVotes(approval, roster);
  const counted = approval.votes.filter((vote) => !lapsed.includes(vote));
  const lacksOnlyAVote =
    approval.state === "pending" &&
    counted.length > 0 &&
    votesMeet(reviewOf(approval, ownersOf(approval, keys)), counted, roster);
  return (memberId) => !lacksOnlyAVote && counted.some(({ by }) => by.member_id === memberId);
}
