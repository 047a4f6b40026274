import { editWarnings } from "@/lib/engine/edit-warnings";
import { reviewWarnings, type Team } from "@/lib/engine/review-warnings";
import { ruleWarnings, type RuleWarning } from "@/lib/engine/warnings";
import { STOCK_GLOBS } from "@/lib/features/policies/presets/stock-globs";
import type { PolicyFile } from "./read";
import { compileEnforced, Simulation } from "./simulation";

export type FileWarning = {
  file: string;
  line: number;
  kind: RuleWarning["kind"] | "time" | "unchecked";
  /** The label of the rule that it is about, if any. */
  rule: string | null;
  message: string;
};

/** What only a server can tell. */
export interface Workspace {
  toolsSeen: string[];
  team: Team;
}

/** The console's warnings about a file's rules, in the file's order. */
export function warningsOf({ file, document, lineOf }: PolicyFile, workspace?: Workspace): FileWarning[] {
  const rules = document.rules.map((definition, id) => ({ id, definition }));
  return [
    ...ruleWarnings(rules, workspace?.toolsSeen ?? [], STOCK_GLOBS),
    ...editWarnings(rules, document.show_args),
    ...(workspace ? reviewWarnings(rules, workspace.team) : []),
  ]
    .map(({ rule_id: index, kind, message, field = [] }) => ({
      file,
      line: lineOf(["rules", index, ...field]),
      kind,
      rule: document.rules[index]?.label ?? null,
      message,
    }))
    .sort((left, right) => left.line - right.line);
}

const BESIDE_THE_CALL = ["at", "key_name", "history", "stage", "spent_cents"];

function adviceFor(field: string): string {
  if (BESIDE_THE_CALL.includes(field)) return "Put it beside call, not inside it.";
  return field === "context" ? "Write call_context." : "Check its spelling and indentation.";
}

/** Tests that do not try what they seem to. */
export function testWarningsOf({ file, document, tests, lineOf }: PolicyFile): FileWarning[] {
  const simulation = new Simulation(compileEnforced(document));
  return tests.flatMap((test, index) => {
    const warnings = test.ignored.map((field): FileWarning => ({
      file,
      line: lineOf(["tests", index, "call", field]),
      kind: "misspelled",
      rule: null,
      message: `A call has no field ${JSON.stringify(field)}, so it is ignored. ${adviceFor(field)}`,
    }));
    const rule = test.isTimed ? undefined : simulation.scheduledRuleFor(test)?.label;
    if (rule === undefined) return warnings;
    const message = `This test may depend on when it is run, because "${rule}" has a schedule. Give the test a time, as at.`;
    return [{ file, line: test.line, kind: "time", rule, message }, ...warnings];
  });
}
