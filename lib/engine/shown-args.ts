import { measureJson } from "@/lib/base/json/measure";
import type { JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import { isSecretName, maskJson, maskText } from "@/lib/base/masking/mask";
import { Budget, withinBudget } from "./budget";
import type { ClauseResult } from "./clause-schema";
import { compilePath, formatPath, type Selected } from "./path";
import type { Visitor } from "./path-walk";
import type { Scene } from "./scene";
import { cutToFields, isWithin, membersLeftOut, type Named } from "./shown-args-fields";
import { findMatches, mayMarkText } from "./shown-args-matches";
import type { Match, ShownArg } from "./shown-args-schema";
import type { Call, Explanation } from "./types";

export const MAX_VALUE_BYTES = 16 * 1024;
export const MAX_TOTAL_BYTES = 256 * 1024;
export const MAX_VALUES = 200;
const MAX_PATH_BYTES = 1024;
/** The first cut value of a call is kept as this many fields at most, and each later one as fewer. */
export const MAX_FIELDS = 500;
const LATER_FIELDS = 60;
const MAX_SCANNED = 10_000;
/** Nothing shorter is folded, so its matches matter only if they mark part of a text. */
const SHORT_BYTES = 200;
const LEFT_OUT = JSON.stringify("[more values at this path are not shown: too many or too large]");

/** For masking a value, writing it and cutting it into fields. */
const STEPS_PER_VALUE = 40;
const STEPS_PER_NAME = 150;
const STEPS_PER_CHARACTER = 5;

const encoder = new TextEncoder();
const scratch = new Uint8Array(MAX_VALUE_BYTES);

/** Cuts between characters. */
function cut(text: string, maxBytes: number): { text: string; bytes: number; whole: boolean } {
  const { read, written } = encoder.encodeInto(text, scratch.subarray(0, maxBytes));
  return { text: text.slice(0, read), bytes: written, whole: read === text.length };
}

type Masked = Named & { masked: boolean };

function pathOf({ location }: Selected, budget: Budget): string {
  const path = formatPath(location);
  budget.spend(STEPS_PER_VALUE + 15 * location.length + path.length);
  return path;
}

/** Comes before any cut, since half a credential would match no pattern. */
function mask({ value, location }: Selected, budget: Budget): Masked {
  const fullPath = pathOf({ value, location }, budget);
  const { values, names, characters } = measureJson(value);
  budget.spend(values + 10 * names);
  budget.spendIfAffordable(
    values * STEPS_PER_VALUE +
      (names + 1) * STEPS_PER_NAME +
      location.length * STEPS_PER_VALUE +
      (characters + fullPath.length) * STEPS_PER_CHARACTER,
  );
  const inSecret = location.some((step) => typeof step === "string" && isSecretName(step));
  const safe = maskJson(value, inSecret);
  // Under a wildcard the names in a path are the agent's text too.
  const path = maskText(fullPath);
  return { path, value: safe.value, masked: safe.masked || path !== fullPath };
}

function toEntry({ path: fullPath, value, masked }: Masked): { entry: ShownArg; bytes: number } {
  const json = cut(stringifyJson(value), MAX_VALUE_BYTES);
  const path = cut(fullPath, MAX_PATH_BYTES);
  const entry = {
    path: path.whole ? path.text : `${path.text}…`,
    json: json.text,
    masked,
    truncated: !json.whole || !path.whole,
  };
  return { entry, bytes: json.bytes + path.bytes };
}

/** Of the values at `path` that got no entry: the first, those that matched, and whether there are others. */
function remainder(
  args: JsonValue,
  selection: string,
  seen: Set<string>,
  matches: Match[],
  budget: Budget,
): { values: Masked[]; more: boolean } {
  const values: Masked[] = [];
  const covered = [...seen];
  let more = false;
  let scanned = 0;
  const visit: Visitor = (value, location) => {
    if (++scanned > MAX_SCANNED) return true;
    const path = pathOf({ value, location }, budget);
    const stepsPerPath = 1 + path.length / 64;
    budget.spend(matches.length * stepsPerPath);
    const isKept = values.length < LATER_FIELDS || matches.some((match) => isWithin(match.path, path));
    if (!isKept && more) return matches.length === 0;
    budget.spend(covered.length * stepsPerPath);
    if (covered.some((outer) => isWithin(path, outer))) return false;
    if (isKept) {
      values.push(mask({ value, location }, budget));
      covered.push(path);
    } else more = true;
    return false;
  };
  const endedEarly = withinBudget(() => compilePath(selection).walk(args, budget, visit)) ?? true;
  return { values, more: more || endedEarly };
}

export interface ShowBudgets {
  values: Budget;
  matches: Budget;
}

export function showBudgets(args: JsonValue, shares?: number): ShowBudgets {
  return {
    values: new Budget(args, "shownValues", shares),
    matches: new Budget(args, "shownMatches", shares),
  };
}

function select(scene: Scene, paths: string[], clauses: ClauseResult[], budgets: ShowBudgets): ShownArg[] {
  const { args } = scene;
  const budget = budgets.values;
  const shown: ShownArg[] = [];
  const seen = new Set<string>();
  let total = 0;
  let found: Match[] | undefined;
  const matches = (): Match[] =>
    (found ??= findMatches(args, clauses, (node) => mask(node, budgets.matches), budgets.matches, scene));
  const toFields = (values: Named[]): NonNullable<ShownArg["fields"]> =>
    cutToFields(values, matches(), {
      fields: shown.some((entry) => entry.fields) ? LATER_FIELDS : MAX_FIELDS,
      characters: MAX_VALUE_BYTES,
    });

  const leftOut = (path: string): ShownArg => {
    // Not from the budget for values, or a long list could use up what the paths after it need.
    const { values, more } = remainder(args, path, seen, matches(), budgets.matches);
    const fields = [...toFields(values), ...(more ? [membersLeftOut(path, null)] : [])];
    return { path, json: LEFT_OUT, masked: values.some(({ masked }) => masked), truncated: true, fields };
  };
  const tooCostly = (path: string): ShownArg => {
    const json = JSON.stringify(`[values at this path are not shown: ${budget.describeLimit()} was met]`);
    return { path, json, masked: false, truncated: true, fields: [membersLeftOut(path, null)] };
  };

  /** True if the value does not fit. */
  const show: Visitor = (selected, location) => {
    const node = { value: selected, location };
    const fullPath = pathOf(node, budget);
    if (seen.has(fullPath)) return false;
    const value = mask(node, budget);
    const { entry, bytes } = toEntry(value);
    if (seen.size >= MAX_VALUES || total + bytes > MAX_TOTAL_BYTES) return true;
    if (entry.truncated) entry.fields = toFields([value]);
    else if (bytes > SHORT_BYTES || mayMarkText(clauses)) {
      const inside = matches().filter((match) => isWithin(match.path, value.path));
      if (bytes > SHORT_BYTES || inside.some(({ spans }) => spans.length > 0)) entry.matches = inside;
    }
    seen.add(fullPath);
    shown.push(entry);
    total += bytes;
    return false;
  };

  for (const path of typeof args === "string" && paths.length > 0 ? ["$"] : paths) {
    const isFull = withinBudget(() => compilePath(path).walk(args, budget, show));
    if (isFull === undefined) shown.push(tooCostly(path));
    else if (isFull) shown.push(leftOut(path));
  }
  return shown;
}

/** By a hold's own list of paths, so an entry lasts as long as its judgement. */
const latest = new WeakMap<string[], { args: JsonValue; clauses: ClauseResult[]; shown: ShownArg[] }>();

/**
 * What a reviewer may see. Past a cap or the budget, each path with values left out gets one entry that says so.
 * `clauses` are those of the rule that held the call: what they matched survives every cut.
 * Asking again about the same objects costs nothing, so the gate asks before it takes the workspace's lock.
 */
export function showArguments(
  args: JsonValue,
  paths: string[],
  clauses: ClauseResult[] = [],
  budgets = showBudgets(args),
  { toolName, context }: Omit<Scene, "args"> = { toolName: "" },
): ShownArg[] {
  const known = latest.get(paths);
  if (known?.args === args && known.clauses === clauses) return known.shown;
  const shown = select({ toolName, args, context }, paths, clauses, budgets);
  latest.set(paths, { args, clauses, shown });
  return shown;
}

/** `showArguments` for a held call. The budget goes by the call as it was sent, since redacting can lengthen it. */
export function showCall(
  call: Call,
  { sanitized, clauses }: Explanation,
  paths: string[],
  budgets = showBudgets(call.args),
): ShownArg[] {
  return showArguments(sanitized ?? call.args, paths, clauses, budgets, call);
}

/** A call's context is small, and always shown whole. */
export function showContext({ context }: Call): ShownArg[] | null {
  return context ? select({ toolName: "", args: context }, ["$"], [], showBudgets(context)) : null;
}

/** The paths that are known to select nothing. */
export function missingPaths(args: JsonValue, paths: string[]): string[] {
  if (typeof args === "string") return [];
  const budget = new Budget(args, "shownMatches");
  return paths.filter(
    (path) => withinBudget(() => compilePath(path).walk(args, budget, () => true)) === false,
  );
}
