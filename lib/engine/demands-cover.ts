import type { Demand } from "./demand-schema";

/** Whether any votes that meet `held` are sure to meet `present` too. */
export function demandsCover(held: Demand[], present: Demand[]): boolean {
  const implies = (strong: Demand, weak: Demand): boolean =>
    strong.approvals_required >= weak.approvals_required &&
    (strong.forbid_self_review || !weak.forbid_self_review) &&
    (weak.reviewers.length === 0 ||
      (strong.reviewers.length > 0 && strong.reviewers.every((email) => weak.reviewers.includes(email))));
  return present.every((weak) => held.some((strong) => implies(strong, weak)));
}
