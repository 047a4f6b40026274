import { isExclusive, type Demand, type Naming } from "./demand-schema";

/** Whether `wide` lets this group decide that early. */
function admitsBy(wide: Naming, group: string, seconds: number): boolean {
  const { reviewer_groups: groups = [], escalation = [] } = wide;
  return (
    groups.includes(group) || escalation.some((step) => step.group === group && step.after_seconds <= seconds)
  );
}

function admitsNoMore(narrow: Naming, wide: Naming): boolean {
  // Naming people counts as narrowing a rule that was open to every developer, whatever their roles are.
  if (isExclusive(narrow) !== isExclusive(wide)) return isExclusive(narrow);
  return (
    narrow.reviewers.every((email) => wide.reviewers.includes(email)) &&
    (narrow.reviewer_groups ?? []).every((group) => admitsBy(wide, group, 0)) &&
    (narrow.escalation ?? []).every(({ group, after_seconds }) => admitsBy(wide, group, after_seconds))
  );
}

/** Whether `held` asks for at least as much as `present`, whoever is in the groups. */
export function demandsCover(held: Demand[], present: Demand[]): boolean {
  const implies = (strong: Demand, weak: Demand): boolean =>
    strong.approvals_required >= weak.approvals_required &&
    (strong.forbid_self_review || !weak.forbid_self_review) &&
    admitsNoMore(strong, weak);
  return present.every((weak) => held.some((strong) => implies(strong, weak)));
}
