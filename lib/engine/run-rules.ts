import type { CompiledClause } from "./clause";
import type { CompiledPolicy, CompiledRule } from "./compile";
import type { Firing } from "./explain";
import { ArgsReader } from "./path";
import type { Call, Facts } from "./types";

export type Outcome = "fired" | "cannot_tell" | "no_match" | "under_cap";
/** Filled with what became of each rule that was tried. */
export type Outcomes = Map<CompiledRule, Outcome>;

export interface Run {
  firings: Firing[];
  /** A rule had the last word, so the default verdict has none. */
  settled: boolean;
}

export function meetsStage({ definition: { stage } }: CompiledRule, call: Call): boolean {
  return stage === "" || stage === call.stage;
}

export function meetsSkill({ matchesSkill }: CompiledRule, call: Call): boolean {
  return !matchesSkill || matchesSkill(call.skillName ?? "");
}

function match(rule: CompiledRule, call: Call, args: ArgsReader): Firing | null {
  if (!meetsStage(rule, call) || !meetsSkill(rule, call)) return null;
  let unreadable: CompiledClause[] | undefined;
  for (const clause of rule.clauses) {
    const truth = clause.test(args);
    if (truth) continue;
    if (truth === false || !rule.stops) return null;
    (unreadable ??= []).push(clause);
  }
  return { rule, unreadable: unreadable ?? [] };
}

/** A rule that fires without being sure settles nothing: the call still meets whatever it would have met. */
export function runRules(policy: CompiledPolicy, call: Call, facts: Facts, outcomes?: Outcomes): Run {
  const args = new ArgsReader(call.args);
  const firings: Firing[] = [];
  let settled = false;

  for (const rule of policy.rulesFor(call.toolName)) {
    if (settled && rule.definition.verdict !== "cap_cost") continue;
    const firing = match(rule, call, args);
    if (!firing) {
      outcomes?.set(rule, "no_match");
      continue;
    }
    const { verdict, cap_cost_cents: cap } = rule.definition;
    if (cap !== null && (facts.spentCents ?? 0) <= cap) {
      outcomes?.set(rule, "under_cap");
      continue;
    }
    const sure = firing.unreadable.length === 0;
    outcomes?.set(rule, sure ? "fired" : "cannot_tell");
    firings.push(firing);
    if (verdict === "deny" || verdict === "cap_cost") return { firings, settled: true };
    settled = sure;
    if (settled && !facts.claiming) break;
  }
  return { firings, settled };
}
