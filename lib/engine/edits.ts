import { z } from "zod";
import { jsonValueSchema } from "@/lib/base/json/schema";
import { ExactNumber, isJsonObject, setMember, type JsonValue } from "@/lib/base/json/value";
import { canonicalJson } from "@/lib/base/json/write";
import { stepsOf } from "./editable-paths";
import { formatPath, valueAt } from "./path";
import { memberOf, type Step } from "./path-walk";
import { entriesOf } from "./shown-args-fields";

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

/** Gives what is wrong with a value, which is at `steps` of an edit, or null. */
type TypeCheck = (after: JsonValue, steps: Step[]) => string | null;

/** A list's items are taken together, since a reviewer may add, remove and reorder them. Null has no type to keep. */
function typeCheckOf(formers: JsonValue[]): TypeCheck {
  if (formers.every((former) => former === null)) return () => null;
  const kinds = [...new Set(formers.map(kindOf))];
  const checkItem = typeCheckOf(formers.flatMap((former) => (Array.isArray(former) ? former : [])));
  const fields = new Map<string, JsonValue[]>();
  for (const [name, member] of formers.filter(isJsonObject).flatMap((former) => Object.entries(former)))
    if (!fields.get(name)?.push(member)) fields.set(name, [member]);
  const fieldChecks = new Map([...fields].map(([name, members]) => [name, typeCheckOf(members)]));

  return (after, steps) => {
    if (!kinds.includes(kindOf(after)))
      return `must ${describePlace(steps)} ${kinds.map((kind) => KINDS[kind]).join(" or ")}`;
    for (const [step, member] of entriesOf(after)) {
      const check = typeof step === "number" ? checkItem : fieldChecks.get(step);
      const fault = check?.(member, [...steps, step]);
      if (fault) return fault;
    }
    return null;
  };
}

function describePlace(steps: Step[]): string {
  if (steps.length === 0) return "stay";
  return `keep ${formatPath(steps)
    .replace(/^\$\.?/, "")
    .slice(0, 120)
    .toWellFormed()} as`;
}

/** Why `after` is not of `before`'s type at every depth, or null. It starts with "must". */
export function typeFault(before: JsonValue, after: JsonValue): string | null {
  return typeCheckOf([before])(after, []);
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
