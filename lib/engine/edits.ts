import { z } from "zod";
import { jsonValueSchema } from "@/lib/base/json/schema";
import { ExactNumber, isJsonObject, setMember, type JsonValue } from "@/lib/base/json/value";
import { canonicalJson } from "@/lib/base/json/write";
import { stepsOf } from "./editable-paths";
import { valueAt } from "./path";
import { memberOf, type Step } from "./path-walk";

/** One argument that a reviewer changed. */
export const editSchema = z
  .object({ path: z.string(), before: jsonValueSchema, after: jsonValueSchema })
  .meta({ id: "Edit" });
export type Edit = z.infer<typeof editSchema>;

const KINDS = {
  null: "null",
  boolean: "true or false",
  number: "a number",
  text: "text",
  list: "a list",
  object: "an object",
};
export type Kind = keyof typeof KINDS;

export function kindOf(value: JsonValue): Kind {
  if (value === null) return "null";
  if (typeof value === "string") return "text";
  if (typeof value === "boolean") return "boolean";
  if (typeof value === "number" || value instanceof ExactNumber) return "number";
  return Array.isArray(value) ? "list" : "object";
}

export function isSameValue(a: JsonValue, b: JsonValue): boolean {
  return canonicalJson(a) === canonicalJson(b);
}

/** Why `after` is not of `before`'s type, or null. A list keeps its kinds of item, and an object's fields keep theirs. */
export function typeFault(before: JsonValue, after: JsonValue): string | null {
  if (kindOf(before) !== kindOf(after)) return `must stay ${KINDS[kindOf(before)]}`;
  if (Array.isArray(before) && Array.isArray(after)) {
    const kinds = new Set(before.map(kindOf));
    if (kinds.size === 0 || after.every((item) => kinds.has(kindOf(item)))) return null;
    return `each item must stay ${[...kinds].map((kind) => KINDS[kind]).join(" or ")}`;
  }
  for (const [name, member] of isJsonObject(after) ? Object.entries(after) : []) {
    const former = memberOf(before, name) ?? null;
    const fault = former === null ? null : typeFault(former, member);
    if (fault) return `${JSON.stringify(name.slice(0, 64))} ${fault}`;
  }
  return null;
}

/** A copy with one value replaced, which shares the rest. If nothing is at `steps`, it is `root` itself. */
export function withValueAt(root: JsonValue, [step, ...rest]: Step[], value: JsonValue): JsonValue {
  if (step === undefined) return value;
  const member = memberOf(root, step);
  if (member === undefined) return root;
  if (Array.isArray(root)) return root.with(Number(step), withValueAt(member, rest, value));
  const copy = { ...(root as Record<string, JsonValue>) };
  setMember(copy, String(step), withValueAt(member, rest, value));
  return copy;
}

/** Null unless each edit finds the value that the reviewer saw. */
export function applyEdits(args: JsonValue, edits: Edit[]): JsonValue | null {
  let edited = args;
  for (const { path, before, after } of edits) {
    const present = valueAt(args, stepsOf(path));
    if (present === undefined || !isSameValue(present, before)) return null;
    edited = withValueAt(edited, stepsOf(path), after);
  }
  return edited;
}
