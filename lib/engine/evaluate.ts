import type { CompiledClause } from "./clause";
import type { CompiledPolicy, CompiledRule } from "./compile";
import { explainPolicy, explainRule, type Firing } from "./explain";
import { holdTerms } from "./hold-terms";
import { ArgsReader } from "./path";
import type { RuleVerdict } from "./rule-schema";
import type { Call, Judgement } from "./types";

const STRICTNESS: Record<RuleVerdict, number> = { allow: 0, audit: 1, pending_approval: 2, deny: 3 };

const BY_DEFAULT: Record<RuleVerdict, string> = {
  allow: "allows calls that no rule matches",
  audit: "audits calls that no rule matches",
  pending_approval: "holds calls that no rule matches",
  deny: "denies calls that no rule matches",
};

function fire(rule: CompiledRule, call: Call, args: ArgsReader): Firing | null {
  const { stage } = rule.definition;
  if (stage !== "" && stage !== call.stage) return null;
  if (rule.matchesSkill && !rule.matchesSkill(call.skillName ?? "")) return null;
  let unreadable: CompiledClause[] | undefined;
  for (const clause of rule.clauses) {
    const truth = clause.test(args);
    if (truth) continue;
    if (truth === false || !rule.stops) return null;
    (unreadable ??= []).push(clause);
  }
  return { rule, unreadable: unreadable ?? [] };
}

function judge(policy: CompiledPolicy, call: Call): Judgement {
  const args = new ArgsReader(call.args);
  const holds: Firing[] = [];
  let strictest: Firing | undefined;
  let verdict: RuleVerdict = "allow";
  let settled = false;

  // A rule that fires without being sure settles nothing: the call still meets whatever it would have met.
  for (const rule of policy.rulesFor(call.toolName)) {
    const firing = fire(rule, call, args);
    if (!firing) continue;
    const given = rule.definition.verdict;
    if (given === "pending_approval") holds.push(firing);
    if (!strictest || STRICTNESS[given] > STRICTNESS[verdict]) [strictest, verdict] = [firing, given];
    settled = firing.unreadable.length === 0 || given === "deny";
    if (settled) break;
  }
  const { defaultVerdict } = policy;
  if (!settled && STRICTNESS[defaultVerdict] > STRICTNESS[verdict])
    [strictest, verdict] = [undefined, defaultVerdict];

  const grounds = strictest
    ? explainRule(policy, strictest, call.args)
    : explainPolicy(policy, "default_verdict", BY_DEFAULT[verdict]);
  if (verdict !== "pending_approval") return { verdict, ...grounds };
  const definitions = holds.map(({ rule }) => rule.definition);
  const byDefault = !settled && defaultVerdict === "pending_approval";
  return { verdict, ...grounds, hold: holdTerms(policy, definitions, byDefault, grounds.reason) };
}

/** Judges one call, with no I/O and no clock. It never throws: an error denies. */
export function evaluate(policy: CompiledPolicy | null, call: Call): Judgement {
  if (!policy) {
    const reason = "no policy is in force for this key";
    return { verdict: "audit", reasonCode: "no_policy", reason, policy: null, rule: null, clauses: [] };
  }
  try {
    return judge(policy, call);
  } catch {
    // The error's own message could quote the arguments.
    return { verdict: "deny", ...explainPolicy(policy, "broken_rule", "failed while judging this call") };
  }
}
