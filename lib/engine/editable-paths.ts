import { z } from "zod";
import { setMember, type JsonObject, type JsonValue } from "@/lib/base/json/value";
import { Budget, withinBudget } from "./budget";
import { compilePath, formatPath } from "./path";
import type { Step } from "./path-walk";
import { pathSchema } from "./text-schema";

export const MAX_EDITABLE_PATHS = 20;
const MAX_INDEX = 999;
const MAX_STEPS = 20;

export const isPlainStep = (step: Step): boolean =>
  typeof step === "string" || (step >= 0 && step <= MAX_INDEX);

export function startsWith(steps: Step[], outer: Step[]): boolean {
  return outer.every((step, at) => step === steps[at]);
}

/** Null unless the text is a path to one argument. */
export function editableSteps(path: string): Step[] | null {
  try {
    const { steps } = compilePath(path);
    return steps?.length && steps.length <= MAX_STEPS && steps.every(isPlainStep) ? steps : null;
  } catch {
    return null;
  }
}

/** Of a path that `editableArgsSchema` has accepted. */
export const stepsOf = (path: string): Step[] => compilePath(path).leadingSteps;

export const editableArgsSchema = z
  .array(
    pathSchema.refine((path) => editableSteps(path) !== null, {
      error: `must name one argument, as in $.amount or $.items[0].count: no wildcard, and an index from 0 to ${MAX_INDEX}`,
      when: ({ issues }) => issues.length === 0,
    }),
  )
  .max(MAX_EDITABLE_PATHS)
  .describe("The shown paths that a reviewer may change before approving.");

/** Arguments that have this value at these steps, and nothing else. */
export function onlyAt(steps: Step[], value: JsonValue): JsonValue {
  return steps.reduceRight<JsonValue>((inner, step) => {
    if (typeof step === "number") return [...Array<null>(step).fill(null), inner];
    const object: JsonObject = {};
    setMember(object, step, inner);
    return object;
  }, value);
}

/** Whether one of `showArgs` selects the argument, or something that holds it. */
export function isShownBy(path: string, showArgs: string[]): boolean {
  const steps = stepsOf(path);
  const args = onlyAt(steps, true);
  const budget = new Budget(args, "shownMatches");
  return showArgs.some(
    (shown) =>
      withinBudget(() => compilePath(shown).walk(args, budget, (_, at) => startsWith(steps, at))) ?? true,
  );
}

/** Whether `wide` lets a reviewer change all that `narrow` does. */
export function editsNoMore(narrow: string[] = [], wide: string[] = []): boolean {
  return narrow.every((path) => wide.some((outer) => startsWith(stepsOf(path), stepsOf(outer))));
}

/** The paths that every list allows, in one spelling, and none inside another. */
export function allowedByAll(lists: string[][]): string[] {
  if (lists.some((list) => list.length === 0)) return [];
  const each = lists.map((list) => list.map(stepsOf));
  const allowed = each
    .flat()
    .filter((steps) => each.every((list) => list.some((outer) => startsWith(steps, outer))));
  const outermost = allowed.filter(
    (steps) => !allowed.some((outer) => outer.length < steps.length && startsWith(steps, outer)),
  );
  return [...new Set(outermost.map(formatPath))];
}

/** Why a rule cannot have these `editable_args`. */
export function editableArgsFaults(paths: string[], showArgs: string[], approvalsRequired: number): string[] {
  if (paths.length > 0 && approvalsRequired > 1)
    return ["would let one reviewer change what the others approve: choose it or approvals_required above 1"];
  // With none of its own, the rule shows what its policy does.
  const unshown = showArgs.length === 0 ? [] : paths.filter((path) => !isShownBy(path, showArgs));
  return unshown.map((path) => `${path} is not shown, so nobody could change it: add it to show_args`);
}
