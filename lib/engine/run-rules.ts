import type { CompiledClause, Doubt, Finding } from "./clause";
import type { CompiledPolicy, CompiledRule } from "./compile";
import type { Firing } from "./explain";
import type { ArgsReader } from "./path";
import type { Call, Facts } from "./types";

export type Outcome = "fired" | "cannot_tell" | "no_match" | "under_cap";

/** Filled with what became of each rule and clause that was tried. */
export interface RunLog {
  outcomes: Map<CompiledRule, Outcome>;
  findings: Map<CompiledClause, Finding>;
}

export interface Run {
  firings: Firing[];
  /** A rule had the last word, so the default verdict has none. */
  settled: boolean;
  /** The caps that match the call, and that the spend has not passed. */
  unmetCaps: Firing[];
}

export function meetsStage({ definition: { stage } }: CompiledRule, call: Call): boolean {
  return stage === "" || stage === call.stage;
}

export function meetsSkill({ matchesSkill }: CompiledRule, call: Call): boolean {
  return !matchesSkill || matchesSkill(call.skillName ?? "");
}

function match(rule: CompiledRule, call: Call, args: ArgsReader, log?: RunLog): Firing | null {
  if (!meetsStage(rule, call) || !meetsSkill(rule, call)) return null;
  let doubts: Doubt[] | undefined;
  for (const clause of rule.clauses) {
    const finding = clause.test(args);
    log?.findings.set(clause, finding);
    if (finding === true) continue;
    if (finding === false || !rule.stops) return null;
    (doubts ??= []).push(finding);
  }
  return { rule, doubts: doubts ?? [] };
}

export function isOverCap({ rule }: Firing, { spentCents = 0 }: Facts): boolean {
  const cap = rule.definition.cap_cost_cents;
  return cap !== null && spentCents > cap;
}

/** A rule that fires without being sure settles nothing: the call still meets whatever it would have met. */
export function runRules(
  policy: CompiledPolicy,
  call: Call,
  facts: Facts,
  args: ArgsReader,
  log?: RunLog,
): Run {
  const run: Run = { firings: [], settled: false, unmetCaps: [] };
  for (const rule of policy.rulesFor(call.toolName)) {
    const { verdict } = rule.definition;
    if (run.settled && verdict !== "cap_cost") continue;
    const firing = match(rule, call, args, log);
    if (!firing) {
      log?.outcomes.set(rule, "no_match");
      continue;
    }
    if (verdict === "cap_cost" && !isOverCap(firing, facts)) {
      log?.outcomes.set(rule, "under_cap");
      run.unmetCaps.push(firing);
      continue;
    }
    const sure = firing.doubts.length === 0;
    log?.outcomes.set(rule, sure ? "fired" : "cannot_tell");
    run.firings.push(firing);
    const denies = verdict === "deny" || verdict === "cap_cost";
    run.settled = sure || denies;
    if (denies || (sure && !facts.claiming)) break;
  }
  return run;
}

/** The matching caps below the rule that settled a run. They count only when an approval is claimed. */
export function capsAfter(policy: CompiledPolicy, call: Call, run: Run, args: ArgsReader): Firing[] {
  const last = run.firings.at(-1)?.rule;
  if (!run.settled || !last || last.definition.verdict === "deny") return [];
  const rules = policy.rulesFor(call.toolName);
  return rules
    .slice(rules.indexOf(last) + 1)
    .filter((rule) => rule.definition.verdict === "cap_cost")
    .flatMap((rule) => match(rule, call, args) ?? []);
}
