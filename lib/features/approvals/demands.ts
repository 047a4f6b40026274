import type { Demand } from "@/lib/engine/demand-schema";
import type { Vote } from "./votes";

export function demandsOf(approval: { demandsJson: string }): Demand[] {
  return JSON.parse(approval.demandsJson) as Demand[];
}

export function approvalsRequired(demands: Demand[]): number {
  return Math.max(1, ...demands.map((demand) => demand.approvals_required));
}

/** The emails of the calling key's owner: when the call was held, and now. */
export type Owners = (string | null | undefined)[];

function counts(demand: Demand, email: string | null, owners: Owners): boolean {
  if (email === null || (demand.forbid_self_review && owners.includes(email))) return false;
  return demand.reviewers.length === 0 || demand.reviewers.includes(email);
}

/** Why this member, or a callback (no email), may not approve; null if they may. */
export function whyCannotApprove(demands: Demand[], email: string | null, owners: Owners): string | null {
  if (demands.length === 0) return null;
  if (email === null)
    return "This hold asks for particular reviewers, so a callback can reject it but not approve it.";
  if (demands.some((demand) => demand.forbid_self_review) && owners.includes(email)) {
    return "You own the key that made this call, and the rule forbids self-review.";
  }
  if (demands.some((demand) => counts(demand, email, owners))) return null;
  return `Only ${[...new Set(demands.flatMap((demand) => demand.reviewers))].join(", ")} may approve this call.`;
}

export function votesMeet(demands: Demand[], votes: Vote[], owners: Owners): boolean {
  const approvers = [
    ...new Set(votes.filter((vote) => vote.decision === "approved").map((vote) => vote.by.email)),
  ];
  const met = (demand: Demand): boolean =>
    approvers.filter((email) => counts(demand, email, owners)).length >= demand.approvals_required;
  return approvers.length > 0 && demands.every(met);
}
