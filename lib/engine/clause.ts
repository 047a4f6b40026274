import { isJsonObject, type JsonValue } from "@/lib/base/json/value";
import { OverBudget } from "./budget";
import type { Clause } from "./clause-schema";
import { not, type Operator, type Truth } from "./operators/operator";
import { OPERATORS } from "./operators/table";
import { compilePath, type ArgsReader } from "./path";

/** A clause that cannot tell. */
export interface Doubt {
  clause: Clause;
  /** Why, giving away no more than a type. */
  obstacle: string;
}

export type Finding = boolean | Doubt;

export interface CompiledClause {
  source: Clause;
  test(args: ArgsReader): Finding;
}

const STEPS_PER_VALUE = 5;

function describeType(value: JsonValue): string {
  if (value === null) return "missing";
  if (Array.isArray(value)) return "an array";
  if (isJsonObject(value)) return "an object";
  if (typeof value === "string") return "text in another form";
  return typeof value === "boolean" ? "a boolean" : "a number";
}

/** Of several selected values, a rule that `stops` calls needs one to match, and any other rule all. */
export function compileClause(source: Clause, stops: boolean): CompiledClause {
  const { steps, walk } = compilePath(source.path);
  const negate = source.negate ?? false;
  const kind: Operator = OPERATORS[source.op];
  const operator = kind.compile(source.value, source.ignore_case ?? false, { stops, negate });
  const whenMissing = source.required ? null : negate;
  const needsJson = steps?.length !== 0;
  const doubt = (obstacle: string): Doubt => ({ clause: source, obstacle });

  const testValue = (value: JsonValue, { budget }: ArgsReader): Finding => {
    budget.spend(STEPS_PER_VALUE);
    let truth: Truth = whenMissing;
    if (value !== null) truth = negate ? not(operator(value, budget)) : operator(value, budget);
    return (
      truth ?? doubt(`the value is ${(typeof value === "string" && kind.unreadable) || describeType(value)}`)
    );
  };
  const testSelected = (args: ArgsReader): Finding => {
    let first: Doubt | undefined;
    let isEmpty = true;
    const isSettled = walk(args.root, args.budget, (value) => {
      const finding = testValue(value, args);
      isEmpty = false;
      if (typeof finding !== "boolean") first ??= finding;
      return finding === stops;
    });
    if (isSettled) return stops;
    return isEmpty ? testValue(null, args) : (first ?? !stops);
  };

  return {
    source,
    test(args) {
      if (needsJson && typeof args.root === "string") return doubt("the arguments are not a JSON object");
      try {
        if (!args.budget.isExhausted)
          return steps ? testValue(args.at(steps) ?? null, args) : testSelected(args);
      } catch (error) {
        if (!(error instanceof OverBudget)) throw error;
      }
      return doubt(`${args.budget.describeLimit()} was met`);
    },
  };
}
