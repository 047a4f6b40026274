import { canonicalJson } from "@/lib/json/write";
import { compileGlob, globForms, type NameTest } from "./glob";
import { runOrder, STOPS, type NumberedRule } from "./rule-order";

export interface RuleWarning {
  rule_id: number;
  kind: "unreachable" | "no_tool_seen" | "review";
  message: string;
}

interface Reach extends NumberedRule {
  matchesTool: NameTest;
  matchesSkill: NameTest;
  clauses: string[];
}

function reachOf({ id, definition }: NumberedRule): Reach {
  return {
    id,
    definition,
    matchesTool: compileGlob(definition.tool_name_glob),
    matchesSkill: compileGlob(definition.skill_name_glob),
    clauses: definition.args_match.clauses.map(canonicalJson),
  };
}

/** Whether `earlier` ends the evaluation of every call on which `later` could fire. False where unsure. */
function hides(earlier: Reach, later: Reach): boolean {
  const [first, second] = [earlier.definition, later.definition];
  // A cap lets calls go on, and is met at a claim wherever it stands.
  if (first.verdict === "cap_cost" || second.verdict === "cap_cost") return false;
  if (first.stage !== "" && first.stage !== second.stage) return false;
  // Only a star can match a star, so a glob that matches another's text matches all of its names.
  if (!globForms(second.tool_name_glob).every(earlier.matchesTool)) return false;
  if (!globForms(second.skill_name_glob).every(earlier.matchesSkill)) return false;
  if (earlier.clauses.length === 0) return true;
  // A stopping rule also fires when it cannot tell, and then only a deny ends the evaluation.
  const readAlike = STOPS[second.verdict] ? first.verdict === "deny" : !STOPS[first.verdict];
  return readAlike && earlier.clauses.every((clause) => later.clauses.includes(clause));
}

/** Until a first tool has been seen, no glob is suspect. */
export function ruleWarnings(rules: NumberedRule[], toolsSeen: string[]): RuleWarning[] {
  const running = rules
    .filter((rule) => rule.definition.enabled)
    .sort(runOrder)
    .map(reachOf);
  const warnings: RuleWarning[] = [];
  for (const [place, rule] of running.entries()) {
    const cause = running.slice(0, place).find((earlier) => hides(earlier, rule));
    if (cause) {
      const message = `This rule never fires: "${cause.definition.label}" runs first and decides all of its calls. Move it above that rule.`;
      warnings.push({ rule_id: rule.id, kind: "unreachable", message });
    }
    if (toolsSeen.length > 0 && !toolsSeen.some(rule.matchesTool)) {
      const message = `No tool seen so far matches ${rule.definition.tool_name_glob}. Check the spelling and the capitals.`;
      warnings.push({ rule_id: rule.id, kind: "no_tool_seen", message });
    }
  }
  return warnings;
}
