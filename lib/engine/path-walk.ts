import { isJsonObject, type JsonValue } from "@/lib/base/json/value";
import type { Budget } from "./budget";

export type Step = string | number;

export type Selector =
  | { kind: "step"; step: Step }
  | { kind: "wildcard" }
  | { kind: "slice"; start?: number; stop?: number; stride: number };

export interface Segment {
  /** `..`: the selectors apply to the value and to everything inside it. */
  descends: boolean;
  selectors: Selector[];
}

/** Returns true to end the walk. `location` is reused, so copy it to keep it. */
export type Visitor = (value: JsonValue, location: Step[]) => boolean;

const STEPS_PER_SELECTOR = 3;
const STEPS_PER_VALUE = 5;
/** Listing the names of a large object sorts them. */
const STEPS_PER_NAME = 6;
const STEPS_PER_NAME_OF_MANY = 40;
const MANY_NAMES = 100;

export function memberOf(value: JsonValue | undefined, step: Step): JsonValue | undefined {
  if (typeof step === "number") return Array.isArray(value) ? value.at(step) : undefined;
  return isJsonObject(value) && Object.hasOwn(value, step) ? value[step] : undefined;
}

function someStep(
  value: JsonValue,
  selector: Selector,
  budget: Budget,
  test: (step: Step) => boolean,
): boolean {
  if (selector.kind === "step") {
    const { step } = selector;
    if (memberOf(value, step) === undefined) return false;
    return test(typeof step === "number" && step < 0 ? step + (value as JsonValue[]).length : step);
  }
  if (!Array.isArray(value)) {
    if (selector.kind === "slice" || !isJsonObject(value)) return false;
    const names = Object.keys(value);
    budget.spend(names.length * (names.length > MANY_NAMES ? STEPS_PER_NAME_OF_MANY : STEPS_PER_NAME));
    return names.some(test);
  }
  if (selector.kind === "wildcard") return value.some((_, index) => test(index));

  const { start, stop, stride } = selector;
  const [low, high] = stride > 0 ? [0, value.length] : [-1, value.length - 1];
  const bound = (index: number): number =>
    Math.min(Math.max(index < 0 ? index + value.length : index, low), high);
  const first = start === undefined ? (stride > 0 ? low : high) : bound(start);
  const end = stop === undefined ? (stride > 0 ? high : low) : bound(stop);
  for (let index = first; (end - index) * stride > 0; index += stride) if (test(index)) return true;
  return false;
}

const WILDCARD: Selector = { kind: "wildcard" };

/** Visits what the segments select, in the order of RFC 9535, until the visitor returns true. Says whether it did. */
export function walkPath(segments: Segment[], root: JsonValue, budget: Budget, visit: Visitor): boolean {
  const location: Step[] = [];

  const enter = (value: JsonValue, selector: Selector, nextSegment: number): boolean =>
    someStep(value, selector, budget, (step) => {
      budget.spend(STEPS_PER_VALUE);
      location.push(step);
      const isOver = apply((value as Record<Step, JsonValue>)[step] ?? null, nextSegment);
      location.pop();
      return isOver;
    });

  function apply(value: JsonValue, index: number): boolean {
    const segment = segments[index];
    if (!segment) return visit(value, location);
    if (typeof value !== "object" || value === null) return false;
    budget.spend(segment.selectors.length * STEPS_PER_SELECTOR);
    for (const selector of segment.selectors) if (enter(value, selector, index + 1)) return true;
    return segment.descends && enter(value, WILDCARD, index);
  }

  return apply(root, 0);
}
