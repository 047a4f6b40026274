import type { Clause } from "@/lib/engine/clause-schema";
import { compilePath } from "@/lib/engine/path";
import type { RuleDefinition } from "@/lib/engine/rule-schema";
import type { JsonValue } from "@/lib/json/value";
import { writeJson } from "./editor/json-text";

function exampleValue({ op, value }: Clause): JsonValue {
  if (typeof value === "number" && (op === "gt" || op === "lt")) return value + (op === "gt" ? 1 : -1);
  return (op !== "eq" && Array.isArray(value) ? value[0] : value) ?? "";
}

/** What the tester starts from: a call shaped like those the rule is about. */
export function exampleCall(
  rule?: RuleDefinition,
): Record<"tool" | "skill" | "args" | "stage" | "spent", string> {
  const members = (rule?.args_match.clauses ?? []).flatMap((clause): [string, JsonValue][] => {
    const [name, ...deeper] = compilePath(clause.path).steps ?? [];
    if (typeof name !== "string") return [];
    const nest = (inner: JsonValue, step: string | number): JsonValue =>
      typeof step === "number" ? [inner] : { [step]: inner };
    return [[name, deeper.reduceRight(nest, exampleValue(clause))]];
  });
  return {
    tool: rule?.tool_name_glob.replaceAll("*", "example") ?? "",
    skill: rule?.skill_name_glob.replaceAll("*", "example") ?? "",
    args: members.length > 0 ? writeJson(Object.fromEntries(members)) : "",
    stage: rule?.stage || "mcp",
    spent: "",
  };
}
