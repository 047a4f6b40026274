import { forEachChild, type SyntaxNode } from "unbash";
import type { Budget } from "../../budget";
import type { Span } from "../../shown-args-schema";
import { isReadableScript, ScriptLimits, unlessUnreadable } from "./script-limits";

/** Where a line's outermost commands are written. Null if it cannot be parsed. */
export function locateCommands(line: string, budget: Budget): Span[] | null {
  if (!isReadableScript(line)) return null;
  const limits = new ScriptLimits(line.length, budget);
  const spans: Span[] = [];
  const visit = (node: SyntaxNode, depth: number): void => {
    limits.enter(node, depth);
    // Positions inside backticks with an escape count the characters of a copy.
    if (node.type === "Script" && node.source !== undefined) return;
    if (node.type === "Command") spans.push({ start: node.pos, end: node.end });
    else forEachChild(node, (child) => visit(child, depth + 1));
  };
  return unlessUnreadable(() => {
    visit(limits.parse(line, 0), 1);
    return spans;
  });
}
