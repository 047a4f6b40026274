import type { JsonValue } from "@/lib/base/json/value";
import type { Budget } from "./budget";
import { CallReader } from "./call-reader";
import type { CompiledClause } from "./clause";
import type { CompiledPolicy, CompiledRule } from "./compile";
import { isPlainStep, onlyAt } from "./editable-paths";
import { evaluate } from "./evaluate";
import { holdTerms } from "./hold-terms";
import type { KnownArgs } from "./known-args";
import { compileLimit, type CompiledLimit } from "./memory/limit";
import { ArgsReader, compilePath } from "./path";
import type { Call, Facts, HoldTerms, Judgement } from "./types";

/** A held call, of which only what its card shows is known. */
export interface PartlyKnownCall {
  /** Without arguments or annotations. Its context is undefined unless it is known. */
  call: Omit<Call, "args">;
  args: KnownArgs;
}

/** Arguments that give the same as the real ones at this path. Undefined if that is not known. */
function standIn(known: KnownArgs, path: string): JsonValue | undefined {
  const { leadingSteps } = compilePath(path);
  const odd = leadingSteps.findIndex((step) => !isPlainStep(step));
  const steps = odd < 0 ? leadingSteps : leadingSteps.slice(0, odd);
  const found = known.at(steps);
  if ("unknown" in found) return undefined;
  return found.value === undefined ? {} : onlyAt(steps, found.value);
}

function readsKnownFields(
  { source: { path } }: CompiledClause,
  { context }: PartlyKnownCall["call"],
): boolean {
  const [field] = compilePath(path).leadingSteps;
  return field === "agent_id" || field === "key_name" || (field === "context" && context !== undefined);
}

function orAssumed(
  clause: CompiledClause,
  { call, args }: PartlyKnownCall,
  assumed: boolean,
): CompiledClause {
  if (clause.readsCall) return readsKnownFields(clause, call) ? clause : { ...clause, test: () => assumed };
  const lacksContext = clause.source.op === "risk" && call.context === undefined;
  const root = lacksContext ? undefined : standIn(args, clause.source.path);
  if (root === undefined) return { ...clause, test: () => assumed };
  return {
    ...clause,
    test: ({ budget }) => clause.test(new ArgsReader(root, budget, { ...call, args: root })),
  };
}

/** Totals are not known, so this counts the call alone. Null if its amount is not known either. */
function ofThisCallAlone(rule: CompiledRule, limit: CompiledLimit, args: KnownArgs): CompiledLimit | null {
  const root = limit.source.sum === null ? {} : standIn(args, limit.source.sum);
  if (root === undefined) return null;
  const whoever = compileLimit(rule.definition, { ...limit.source, per: [] });
  return {
    ...limit,
    charge: ({ call, facts, budget }) =>
      whoever.charge(new CallReader({ ...call, args: root }, facts, budget)),
  };
}

/** Groups have no negation, so a rule fires least if each unknown clause is false, and most if each is true. */
function atBest(rule: CompiledRule, known: PartlyKnownCall, refuses: boolean): CompiledRule | [] {
  const clauses = rule.conditions.clauses.map((clause) => orAssumed(clause, known, !refuses));
  const assumed = { ...rule, conditions: { ...rule.conditions, clauses } };
  if (!refuses) return { ...assumed, limit: null, remembers: false };
  if (!rule.limit) return assumed;
  const limit = ofThisCallAlone(rule, rule.limit, known.args);
  return limit ? { ...assumed, limit } : [];
}

/**
 * The judgement if all that is unknown turns out in the call's favour: other arguments, totals and earlier calls.
 * So if this refuses it, the real judgement would too. `isMet` says whether the votes meet a hold's terms.
 */
export function judgeBestCase(
  policy: CompiledPolicy,
  known: PartlyKnownCall,
  isMet: (terms: Omit<HoldTerms, "grantable">) => boolean,
  facts: Facts,
  budget: Budget,
): Judgement {
  const refuses = ({ definition }: CompiledRule): boolean =>
    definition.verdict === "pending_approval"
      ? !isMet(holdTerms(policy, [definition], false, ""))
      : definition.verdict === "deny" || definition.verdict === "cap_cost";
  const rulesFor = (toolName: string): CompiledRule[] =>
    policy.rulesFor(toolName).flatMap((rule) => atBest(rule, known, refuses(rule)));
  return evaluate({ ...policy, rulesFor }, { ...known.call, args: {} }, { ...facts, claiming: true }, budget);
}
