import type { Demand } from "@/lib/engine/types";

export type Vote = {
  /** `member_id` and `email` are null for a callback, whose name is its own claim. */
  by: { member_id: number | null; name: string | null; email: string | null };
  via: "console" | "token" | "callback" | "slack";
  decision: "approved" | "rejected";
  reason: string | null;
  at: string;
};

export function demandsOf(approval: { demandsJson: string }): Demand[] {
  return JSON.parse(approval.demandsJson) as Demand[];
}

export function votesOf(approval: { votesJson: string }): Vote[] {
  return JSON.parse(approval.votesJson) as Vote[];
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

/** Whether any votes that meet `held` are sure to meet `present` too. */
export function demandsCover(held: Demand[], present: Demand[]): boolean {
  const implies = (strong: Demand, weak: Demand): boolean =>
    strong.approvals_required >= weak.approvals_required &&
    (strong.forbid_self_review || !weak.forbid_self_review) &&
    (weak.reviewers.length === 0 ||
      (strong.reviewers.length > 0 && strong.reviewers.every((email) => weak.reviewers.includes(email))));
  return present.every((weak) => held.some((strong) => implies(strong, weak)));
}
