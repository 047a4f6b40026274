import type { Key } from "@/lib/db/client";
import type { Roster } from "@/lib/features/access/roster";
import { hasLapsed, reviewOf, type Owners } from "./demands";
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
