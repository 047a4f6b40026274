import { lateStepWarnings } from "./escalation-warnings";
import type { Step } from "./path-walk";
import { hides, overlap, reachOf, skipsCaps, type Reach } from "./reach";
import { runOrder, type NumberedRule } from "./rule-order";
import { misspellings } from "./spelling";
import { compileTools, describeTools, toolGlobs, type ToolNames } from "./tools";

export interface RuleWarning {
  rule_id: number;
  kind: "unreachable" | "cap_skipped" | "limit_skipped" | "misspelled" | "no_tool_seen" | "review";
  message: string;
  /** Where in the rule, if it is about one field. */
  field?: Step[];
}
type Finding = Omit<RuleWarning, "rule_id">;

function ofPlace(rule: Reach, above: Reach[]): Finding[] {
  const hiding = above.find((earlier) => hides(earlier, rule));
  if (hiding) {
    const message = `This rule never fires: "${hiding.definition.label}" runs first and decides all of its calls. Move it above that rule.`;
    return [{ kind: "unreachable", message }];
  }
  const isCap = rule.definition.verdict === "cap_cost";
  if (!isCap && !rule.definition.limit) return [];
  const skipping = above.find((earlier) => skipsCaps(earlier) && overlap(earlier, rule));
  if (!skipping) return [];
  const [noun, however] = isCap ? ["cap", "whatever they cost"] : ["limit", "whatever the total"];
  const message = `This ${noun} can be skipped: calls that "${skipping.definition.label}" lets through never reach it, ${however}. Move it above that rule.`;
  return [{ kind: isCap ? "cap_skipped" : "limit_skipped", message }];
}

function ofNames({ definition }: Reach, toolsSeen: string[], stockGlobs: ReadonlySet<string>): Finding[] {
  const slips = misspellings(definition, toolsSeen);
  const ifUnseen = (names: ToolNames, field: Step[]): Finding[] => {
    const isExplained = slips.some((slip) => field.every((step, at) => step === slip.field[at]));
    if (toolsSeen.length === 0 || isExplained || toolGlobs(names).every((glob) => stockGlobs.has(glob)))
      return [];
    const message = `No tool seen so far matches ${describeTools(names)}. Check the spelling${names.tools ? "" : " and the capitals"}.`;
    return toolsSeen.some(compileTools(names)) ? [] : [{ kind: "no_tool_seen", message, field }];
  };
  return [
    ...slips.map((slip): Finding => ({ kind: "misspelled", ...slip })),
    ...ifUnseen(definition, [definition.tools ? "tools" : "tool_name_glob"]),
    ...(definition.after ?? []).flatMap((entry, index) => ifUnseen(entry, ["after", index, "tools"])),
  ];
}

function ofEscalation({
  definition: { verdict, escalation = [], timeout_seconds: timeout },
}: Reach): Finding[] {
  return verdict === "pending_approval" && timeout ? lateStepWarnings(escalation, timeout) : [];
}

/** Until a first tool has been seen, no name is called unknown. Nor is one of `stockGlobs`, which the user did not spell. */
export function ruleWarnings(
  rules: NumberedRule[],
  toolsSeen: string[],
  stockGlobs: ReadonlySet<string> = new Set(),
): RuleWarning[] {
  const running = rules
    .filter((rule) => rule.definition.enabled)
    .sort(runOrder)
    .map(reachOf);
  return running.flatMap((rule, place) =>
    [
      ...ofPlace(rule, running.slice(0, place)),
      ...ofNames(rule, toolsSeen, stockGlobs),
      ...ofEscalation(rule),
    ].map((finding) => ({
      rule_id: rule.id,
      ...finding,
    })),
  );
}
