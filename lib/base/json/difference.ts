import type { JsonObject } from "./value";
import { canonicalJson } from "./write";

export type Difference = { before: JsonObject; after: JsonObject };

/** The members that differ between two objects; null if none does. */
export function difference(before: JsonObject, after: JsonObject): Difference | null {
  const names = Object.keys({ ...before, ...after }).filter(
    (name) => canonicalJson(before[name] ?? null) !== canonicalJson(after[name] ?? null),
  );
  const pick = (from: JsonObject): JsonObject =>
    Object.fromEntries(names.map((name) => [name, from[name] ?? null]));
  return names.length > 0 ? { before: pick(before), after: pick(after) } : null;
}
