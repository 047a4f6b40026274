import type { Doubt } from "./clause";
import type { ClauseResult } from "./clause-schema";
import type { CompiledPolicy, CompiledRule } from "./compile";
import { describeClause } from "./describe";
import { describeCents } from "./sentence";
import type { Explanation, ReasonCode } from "./types";

/** A rule that gave its verdict: because it matched, or because it could not tell. */
export interface Firing {
  rule: CompiledRule;
  doubts: Doubt[];
}

const sureMatches = new WeakMap<CompiledRule, string>();

/** The same words for every call, so they are put together once. */
function describeMatch(rule: CompiledRule): string {
  let words = sureMatches.get(rule);
  if (words === undefined) {
    const { tool_name_glob: tool, skill_name_glob: skill, args_match } = rule.definition;
    const reach = `every call${tool && ` to ${tool}`}${skill && ` from the skill ${skill}`}`;
    words = `matched: ${args_match.clauses.map(describeClause).join(" and ") || reach}`;
    sureMatches.set(rule, words);
  }
  return words;
}

export function describeDoubts(doubts: Doubt[]): string {
  const each = doubts.map(({ clause, obstacle }) => `${describeClause(clause)} (${obstacle})`);
  return `cannot tell whether ${each.join(" or whether ")}`;
}

function finding({ rule, doubts }: Firing): [ReasonCode, string] {
  if (rule.broken) return ["broken_rule", "is no longer valid, and denies these calls until it is corrected"];
  if (doubts.length === 0) return ["rule_matched", describeMatch(rule)];
  return ["cannot_tell", describeDoubts(doubts)];
}

export function explainRule(policy: CompiledPolicy, firing: Firing): Explanation {
  const { rule, doubts } = firing;
  const [reasonCode, words] = finding(firing);
  return {
    reasonCode,
    reason: `policy "${policy.name}", rule "${rule.definition.label}" ${words}`,
    policy: { id: policy.id, name: policy.name },
    rule: { id: rule.id, label: rule.definition.label },
    clauses: rule.clauses.map((clause): ClauseResult => ({
      ...clause.source,
      result: doubts.some((doubt) => doubt.clause === clause.source) ? "cannot_tell" : "true",
    })),
  };
}

export function explainCap(policy: CompiledPolicy, firing: Firing): Explanation {
  const grounds = explainRule(policy, firing);
  const cap = describeCents(firing.rule.definition.cap_cost_cents);
  return {
    ...grounds,
    reasonCode: "cost_cap",
    reason: `${grounds.reason}, and this call takes the run past its cap of ${cap}`,
  };
}

export function explainPolicy(policy: CompiledPolicy, reasonCode: ReasonCode, words: string): Explanation {
  const { id, name } = policy;
  return { reasonCode, reason: `policy "${name}" ${words}`, policy: { id, name }, rule: null, clauses: [] };
}
