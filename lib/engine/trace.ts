import { Budget } from "./budget";
import type { CompiledClause, Finding } from "./clause";
import type { ClauseResult } from "./clause-schema";
import type { CompiledPolicy, CompiledRule } from "./compile";
import { describeClause } from "./describe";
import { byRules, withModes } from "./evaluate";
import { describeDoubts } from "./explain";
import { compileGlob } from "./glob";
import { ArgsReader } from "./path";
import { meetsSkill, meetsStage, type Outcome, type RunLog } from "./run-rules";
import { describeCents, STAGE_PHRASES } from "./sentence";
import type { RuleTrace } from "./trace-schema";
import type { Call, Facts, Judgement } from "./types";

function findingOf(clause: CompiledClause, args: ArgsReader): Finding {
  try {
    return clause.test(args);
  } catch {
    return { clause: clause.source, obstacle: "judging it failed" };
  }
}

function resultOf(finding: Finding | undefined): ClauseResult["result"] {
  return typeof finding === "boolean" ? `${finding}` : "cannot_tell";
}

function explain(
  rule: CompiledRule,
  outcome: Outcome,
  findings: Finding[],
  call: Call,
  facts: Facts,
): string {
  const { stage, skill_name_glob: skill, cap_cost_cents: cap } = rule.definition;
  const spend = (side: string): string =>
    `A spend of ${describeCents(facts.spentCents ?? 0)} is ${side} the cap of ${describeCents(cap)}.`;
  const doubts = (): string => describeDoubts(findings.filter((finding) => typeof finding !== "boolean"));
  const clauses = rule.clauses.map(({ source }) => source);

  switch (outcome) {
    case "under_cap":
      return spend("within");
    case "cannot_tell":
      return `It fires because it ${doubts()}.${cap === null ? "" : ` ${spend("over")}`}`;
    case "fired":
      if (rule.broken) return "The rule is no longer valid, so it denies these calls.";
      if (cap !== null) return spend("over");
      return clauses.length > 0
        ? `${clauses.map(describeClause).join(" and ")}.`
        : "It applies whatever the arguments are.";
    case "no_match": {
      if (!meetsStage(rule, call)) return `It is only for calls ${STAGE_PHRASES[stage]}.`;
      if (!meetsSkill(rule, call)) return `It is only for calls from the skill ${skill}.`;
      const failed = clauses[findings.indexOf(false)];
      if (failed) return `It is not true that ${describeClause(failed)}.`;
      return `It ${doubts()}, so it does not let the call through.`;
    }
  }
}

export interface Trace {
  judgement: Judgement;
  /** The judgement if the policy were not in shadow mode. */
  enforced: Judgement;
  rules: RuleTrace[];
}

/**
 * `evaluate`, with what became of every rule, in the order they run. The clauses that the verdict did not need
 * are tested with what is left of its budget.
 */
export function trace(
  policy: CompiledPolicy | null,
  call: Call,
  facts: Facts = {},
  budget = new Budget(call.args),
): Trace {
  const log: RunLog = { outcomes: new Map(), findings: new Map() };
  const args = new ArgsReader(call.args, budget);
  const ruled = byRules(policy, call, facts, args, log);
  const judgement = withModes(ruled, policy, call, facts);
  const enforced = withModes(ruled, policy && { ...policy, shadowMode: false }, call, facts);

  const rules = (policy?.rules ?? []).map((rule): RuleTrace => {
    const { label, verdict, enabled, tool_name_glob: glob } = rule.definition;
    const applies = compileGlob(glob)(call.toolName);
    const tested = applies ? rule.clauses : [];
    const findings = tested.map((clause) => log.findings.get(clause) ?? findingOf(clause, args));
    const clauses = tested.map(({ source }, index) => ({ ...source, result: resultOf(findings[index]) }));
    const traced = (result: RuleTrace["result"], why: string): RuleTrace => ({
      rule_id: rule.id,
      label,
      verdict,
      result,
      why,
      clauses,
    });

    if (!enabled) return traced("disabled", "The rule is turned off.");
    if (!applies) return traced("no_match", `The tool's name does not match ${glob}.`);
    const outcome = log.outcomes.get(rule);
    if (!outcome) return traced("not_reached", "The call was decided before this rule.");
    return traced(outcome, explain(rule, outcome, findings, call, facts));
  });
  return { judgement, enforced, rules };
}
