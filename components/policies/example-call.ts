import { exampleArgs } from "@/lib/engine/example-args";
import type { RuleDefinition } from "@/lib/engine/rule-schema";
import { writeJson } from "./json-text";

/** What the tester starts from: a call shaped like those the rule is about. */
export function exampleCall(
  rule?: RuleDefinition,
): Record<"tool" | "skill" | "args" | "stage" | "spent", string> {
  const args = exampleArgs(rule?.args_match.clauses ?? []);
  return {
    tool: rule?.tool_name_glob.replaceAll("*", "example") ?? "",
    skill: rule?.skill_name_glob.replaceAll("*", "example") ?? "",
    args: Object.keys(args).length > 0 ? writeJson(args) : "",
    stage: rule?.stage || "mcp",
    spent: "",
  };
}
