import { groupsNamed, isExclusive, type Demand } from "./demand-schema";
import { lateStepWarnings } from "./escalation-warnings";
import type { NumberedRule } from "./rule-order";
import type { RuleDefinition } from "./rule-schema";
import type { RuleWarning } from "./warnings";

export interface Team {
  /** `onlyIfNamed`: they are in the reviewer role. */
  members: { email: string; decides: boolean; onlyIfNamed: boolean }[];
  groups: { name: string; members: string[] }[];
  /** How long a hold waits if its rule does not say. */
  timeoutSeconds: number;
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

/** Those who could approve the rule's holds once it has escalated to these groups. */
function ableToApprove(demand: Demand, escalatedTo: string[], { members, groups }: Team): Set<string> {
  const names = [...(demand.reviewer_groups ?? []), ...escalatedTo];
  const named = new Set([
    ...demand.reviewers,
    ...groups.flatMap((group) => (names.includes(group.name) ? group.members : [])),
  ]);
  const able = members.filter(
    ({ email, decides, onlyIfNamed }) =>
      decides && (named.has(email) || !(onlyIfNamed || isExclusive(demand))),
  );
  return new Set(able.map(({ email }) => email));
}

function namingProblems(demand: Demand, { members, groups }: Team): string[] {
  const decides = new Map(members.map((member) => [member.email, member.decides]));
  const groupOf = (name: string): Team["groups"][number] | undefined =>
    groups.find((group) => group.name === name);
  const ofGroups = (names: string[], one: string, many: string): string[] =>
    says(names, one, many).map((text) => `The ${names.length === 1 ? "group" : "groups"} ${text}`);
  return [
    ...says(
      demand.reviewers.filter((email) => !decides.has(email)),
      "is not a member",
      "are not members",
    ),
    ...says(
      demand.reviewers.filter((email) => decides.get(email) === false),
      "is a viewer, and cannot approve",
      "are viewers, and cannot approve",
    ),
    ...ofGroups(
      groupsNamed(demand).filter((name) => !groupOf(name)),
      "does not exist",
      "do not exist",
    ),
    ...ofGroups(
      groupsNamed(demand).filter((name) => groupOf(name)?.members.every((email) => !decides.get(email))),
      "has no member who can approve",
      "have no member who can approve",
    ),
  ];
}

function problemsOf(demand: RuleDefinition, team: Team): string[] {
  const { approvals_required: needed, escalation = [] } = demand;
  const { keys } = team;
  const timeout = demand.timeout_seconds ?? team.timeoutSeconds;
  const escalatedTo = escalation.flatMap((step) => (step.after_seconds < timeout ? step.group : []));
  const [atFirst, able] = [ableToApprove(demand, [], team), ableToApprove(demand, escalatedTo, team)];
  const shortfall = ({ size }: Set<string>): string => {
    const supply = size === 0 ? "no member" : `only ${size} ${size === 1 ? "member" : "members"}`;
    return `they need ${needed} ${needed === 1 ? "approval" : "approvals"}, and ${supply} can approve`;
  };
  const problems = namingProblems(demand, team);
  if (able.size < needed) problems.unshift(`Its holds can never be approved: ${shortfall(able)}.`);
  else if (atFirst.size < needed)
    problems.unshift(`Its holds must wait for an escalation: ${shortfall(atFirst)} before it.`);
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
      [
        ...problemsOf(definition, team).map((message) => ({ kind: "review" as const, message })),
        // With a timeout of the rule's own, this is known without a workspace, and `ruleWarnings` says it.
        ...(definition.timeout_seconds
          ? []
          : lateStepWarnings(definition.escalation ?? [], team.timeoutSeconds)),
      ].map((finding) => ({ rule_id: id, ...finding })),
    );
}
