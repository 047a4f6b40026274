import type { Demand } from "./demand-schema";
import type { NumberedRule } from "./rule-order";
import type { RuleWarning } from "./warnings";

export interface Team {
  members: { email: string; decides: boolean }[];
  /** The live keys whose calls the policy judges. */
  keys: { name: string; owner_email: string | null }[];
}

const list = new Intl.ListFormat("en-GB");
const MOST_NAMED = 3;

function some(names: string[]): string {
  const rest = names.length - MOST_NAMED;
  return list.format(rest > 1 ? [...names.slice(0, MOST_NAMED), `${rest} more`] : names);
}

function says(names: string[], one: string, many: string): string[] {
  return names.length === 0 ? [] : [`${some(names)} ${names.length === 1 ? one : many}.`];
}

function keysNamed(keys: Team["keys"]): string {
  return `the ${keys.length === 1 ? "key" : "keys"} ${some(keys.map((key) => key.name))}`;
}

function problemsOf(demand: Demand, { members, keys }: Team): string[] {
  const { approvals_required: needed, reviewers } = demand;
  const decides = new Map(members.map((member) => [member.email, member.decides]));
  const able = new Set(
    (reviewers.length > 0 ? reviewers : [...decides.keys()]).filter((email) => decides.get(email)),
  );
  const problems = [
    ...says(
      reviewers.filter((email) => !decides.has(email)),
      "is not a member",
      "are not members",
    ),
    ...says(
      reviewers.filter((email) => decides.get(email) === false),
      "is a viewer, and cannot approve",
      "are viewers, and cannot approve",
    ),
  ];
  if (able.size < needed) {
    const supply =
      able.size === 0 ? "no member" : `only ${able.size} ${able.size === 1 ? "member" : "members"}`;
    problems.unshift(
      `Its holds can never be approved: they need ${needed} ${needed === 1 ? "approval" : "approvals"}, and ${supply} can approve.`,
    );
  }
  if (!demand.forbid_self_review) return problems;

  const stuck = keys.filter(({ owner_email }) => able.size === needed && able.has(owner_email ?? ""));
  if (stuck.length > 0) {
    problems.push(
      `Holds from ${keysNamed(stuck)} can never be approved: they need the owner's approval, and self-review is forbidden.`,
    );
  }
  const unowned = keys.filter((key) => key.owner_email === null);
  if (unowned.length > 0) {
    problems.push(`Forbidding self-review does nothing for ${keysNamed(unowned)}: no owner is set.`);
  }
  return problems;
}

/** Where a rule asks for approvals that the present members cannot give, or bars nobody. */
export function reviewWarnings(rules: NumberedRule[], team: Team): RuleWarning[] {
  return rules
    .filter(({ definition }) => definition.enabled && definition.verdict === "pending_approval")
    .flatMap(({ id, definition }) =>
      problemsOf(definition, team).map((message) => ({ rule_id: id, kind: "review" as const, message })),
    );
}
