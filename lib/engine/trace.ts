import type { CompiledClause } from "./clause";
import type { ClauseResult } from "./clause-schema";
import type { CompiledPolicy, CompiledRule } from "./compile";
import { describeClause } from "./describe";
import { evaluate } from "./evaluate";
import { describeDoubts } from "./explain";
import { compileGlob } from "./glob";
import { ArgsReader } from "./path";
import { meetsSkill, meetsStage, type Outcome, type Outcomes } from "./run-rules";
import { describeCents, STAGE_PHRASES } from "./sentence";
import type { RuleTrace } from "./trace-schema";
import type { Call, Facts, Judgement } from "./types";

function resultOf(clause: CompiledClause, args: ArgsReader): ClauseResult["result"] {
  try {
    const truth = clause.test(args);
    return truth === null ? "cannot_tell" : truth ? "true" : "false";
  } catch {
    return "cannot_tell";
  }
}

function explain(
  rule: CompiledRule,
  outcome: Outcome,
  clauses: ClauseResult[],
  call: Call,
  facts?: Facts,
): string {
  const { stage, skill_name_glob: skill, cap_cost_cents: cap } = rule.definition;
  const spend = (side: string): string =>
    `A spend of ${describeCents(facts?.spentCents ?? 0)} is ${side} the cap of ${describeCents(cap)}.`;
  const doubts = (): string =>
    describeDoubts(
      rule.clauses.filter((_, index) => clauses[index]?.result === "cannot_tell"),
      call.args,
    );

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
      const failed = clauses.find(({ result }) => result === "false");
      if (failed) return `It is not true that ${describeClause(failed)}.`;
      return `It ${doubts()}, so it does not let the call through.`;
    }
  }
}

/** `evaluate`, with what became of every rule, in the order they run. */
export function trace(
  policy: CompiledPolicy | null,
  call: Call,
  facts?: Facts,
): { judgement: Judgement; rules: RuleTrace[] } {
  const outcomes: Outcomes = new Map();
  const judgement = evaluate(policy, call, facts, outcomes);
  const args = new ArgsReader(call.args);

  const rules = (policy?.rules ?? []).map((rule): RuleTrace => {
    const { label, verdict, enabled, tool_name_glob: glob } = rule.definition;
    const applies = compileGlob(glob)(call.toolName);
    const clauses = applies
      ? rule.clauses.map((clause) => ({ ...clause.source, result: resultOf(clause, args) }))
      : [];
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
    const outcome = outcomes.get(rule);
    if (!outcome) return traced("not_reached", "The call was decided before this rule.");
    return traced(outcome, explain(rule, outcome, clauses, call, facts));
  });
  return { judgement, rules };
}
