import { isJsonObject, type JsonValue } from "@/lib/base/json/value";
import type { Clause } from "./clause-schema";
import { every, not, some, type Operator, type Truth } from "./operators/operator";
import { OPERATORS } from "./operators/table";
import { compilePath, type ArgsReader } from "./path";

export interface CompiledClause {
  source: Clause;
  test(args: ArgsReader): Truth;
  /** Why `test` could not tell, giving away no more than a type. */
  obstacle(args: JsonValue): string;
}

function describeType(value: JsonValue): string {
  if (value === null) return "missing";
  if (Array.isArray(value)) return "an array";
  if (isJsonObject(value)) return "an object";
  if (typeof value === "string") return "text in another form";
  return typeof value === "boolean" ? "a boolean" : "a number";
}

/** Of several selected values, a rule that `stops` calls needs one to match, and any other rule all. */
export function compileClause(source: Clause, stops: boolean): CompiledClause {
  const { steps, select } = compilePath(source.path);
  const negate = source.negate ?? false;
  const kind: Operator = OPERATORS[source.op];
  const operator = kind.compile(source.value, source.ignore_case ?? false, { stops, negate });
  const whenMissing = source.required ? null : negate;
  const needsJson = steps?.length !== 0;
  const quantify = stops ? some : every;

  const testValue = (value: JsonValue | undefined): Truth => {
    if (value === undefined || value === null) return whenMissing;
    return negate ? not(operator(value)) : operator(value);
  };
  const values = (args: JsonValue): JsonValue[] => {
    const selected = Array.from(select(args), (node) => node.value);
    return selected.length > 0 ? selected : [null];
  };

  return {
    source,
    test(args) {
      if (needsJson && typeof args.root === "string") return null;
      return steps ? testValue(args.at(steps)) : quantify(values(args.root), testValue);
    },
    obstacle(args) {
      if (needsJson && typeof args === "string") return "the arguments are not a JSON object";
      const value = values(args).find((selected) => testValue(selected) === null) ?? null;
      return `the value is ${(typeof value === "string" && kind.unreadable) || describeType(value)}`;
    },
  };
}
