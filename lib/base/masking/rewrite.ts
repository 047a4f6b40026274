import { isJsonObject, setMember, type JsonObject, type JsonValue } from "@/lib/base/json/value";

export type Leaf = Exclude<JsonValue, JsonValue[] | JsonObject>;

export interface Rewriter {
  name(name: string): string;
  /** Whether everything inside a field of this name is `marked`. */
  marks(name: string): boolean;
  leaf(value: Leaf, marked: boolean): Leaf;
}

/** Two names can be rewritten alike, and neither member may be lost. Sorted, so key order plays no part. */
function renames(original: JsonObject, rewriter: Rewriter): Map<string, string> {
  const renamed = new Map<string, string>();
  const taken = new Set(Object.keys(original));
  let clashes = 1;
  for (const key of [...taken].sort()) {
    const base = rewriter.name(key);
    if (base === key) continue;
    let name = base;
    while (taken.has(name)) name = `${base} (${++clashes})`;
    taken.add(name);
    renamed.set(key, name);
  }
  return renamed;
}

/** A copy of the same shape, with each name and leaf rewritten. */
export function rewriteJson(value: JsonValue, rewriter: Rewriter, marked = false): JsonValue {
  if (Array.isArray(value)) return value.map((item) => rewriteJson(item, rewriter, marked));
  if (!isJsonObject(value)) return rewriter.leaf(value, marked);
  const renamed = renames(value, rewriter);
  const copy: JsonObject = {};
  for (const [key, member] of Object.entries(value)) {
    setMember(copy, renamed.get(key) ?? key, rewriteJson(member, rewriter, marked || rewriter.marks(key)));
  }
  return copy;
}
