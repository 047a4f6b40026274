import { now, type Key } from "@/lib/db/client";
import type { Caller } from "@/lib/features/access/caller";
import type { Roster } from "@/lib/features/access/roster";
import { ownersOf } from "./deciders";
import { reviewOf, votesMeet, type Asked } from "./demands";
import type { Approval } from "./record";
import type { Vote } from "./votes";

/** Whether this member's approval would be enough by itself. Only then may they edit the call. */
export function decidesAlone(
  { id, name, email, via, role }: Caller,
  approval: Approval,
  { keys, roster }: { keys: Map<number, Key>; roster: Roster },
  asked?: Asked,
): boolean {
  const by = { member_id: id, name, email };
  const vote: Vote = { by, via, decision: "approved", reason: null, at: now().toISOString() };
  if (role === "reviewer") vote.as_reviewer = true;
  return votesMeet(reviewOf(approval, ownersOf(approval, keys), asked), [vote], roster);
}
