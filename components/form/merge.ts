import { isJsonObject, type JsonObject, type JsonValue } from "@/lib/base/json/value";
import { canonicalJson } from "@/lib/base/json/write";

/** Undefined is a member or an item that is not there. */
type Side = JsonValue | undefined;

export interface Conflict {
  mine: Side;
  theirs: Side;
}

export interface Merged {
  value: Side;
  conflicts: Conflict[];
}

export function same(a: unknown, b: unknown): boolean {
  return canonicalJson((a ?? null) as JsonValue) === canonicalJson((b ?? null) as JsonValue);
}

/** How much of a record is kept in another. Each member outweighs all after it: a condition's path comes first. */
function likeness(record: JsonObject, other: JsonObject): number {
  return Object.keys(record).reduce(
    (sum, name, at) => sum + (same(record[name], other[name]) ? 2 ** -at : 0),
    0,
  );
}

/** For each item of `list`, the index of the item of `base` that it was, or -1 for a new one. */
function origins(base: JsonValue[], list: JsonValue[]): number[] {
  // A record that took the place of another is an edit of it. A word is only ever added or removed.
  const pairs = list.flatMap((item, index) =>
    base.flatMap((old, at) => {
      if (same(old, item)) return { index, at, score: 2 };
      return isJsonObject(old) && isJsonObject(item) ? { index, at, score: likeness(old, item) } : [];
    }),
  );
  const found = list.map(() => -1);
  for (const { index, at } of pairs.sort((a, b) => b.score - a.score))
    if (found[index] === -1 && !found.includes(at)) found[index] = at;
  return found;
}

/**
 * Puts two people's edits of `base` together: objects member by member, lists item by item. An item is
 * never mixed, since one's operator with the other's number is a condition that nobody wrote.
 */
export function merge(base: Side, mine: Side, theirs: Side, winner: keyof Conflict = "mine"): Merged {
  const conflicts: Conflict[] = [];

  function whole(base: Side, mine: Side, theirs: Side): Side {
    if (same(mine, base)) return theirs;
    if (same(theirs, base) || same(theirs, mine)) return mine;
    conflicts.push({ mine, theirs });
    return { mine, theirs }[winner];
  }

  function items(base: JsonValue[], mine: JsonValue[], theirs: JsonValue[]): JsonValue[] {
    const [myOrigins, theirOrigins] = [origins(base, mine), origins(base, theirs)];
    const kept = base.map((item, at) =>
      whole(item, mine[myOrigins.indexOf(at)], theirs[theirOrigins.indexOf(at)]),
    );
    return [
      ...myOrigins.map((origin, index) => (origin < 0 ? mine[index] : kept[origin])),
      ...kept.filter((_item, at) => !myOrigins.includes(at)),
      ...theirs.filter((item, index) => theirOrigins[index] === -1 && !mine.some((own) => same(own, item))),
    ].filter((item) => item !== undefined);
  }

  function parts(base: Side, mine: Side, theirs: Side): Side {
    if (same(mine, base) || same(theirs, base)) return whole(base, mine, theirs);
    if (Array.isArray(base) && Array.isArray(mine) && Array.isArray(theirs)) return items(base, mine, theirs);
    if (!isJsonObject(base) || !isJsonObject(mine) || !isJsonObject(theirs)) return whole(base, mine, theirs);
    return Object.fromEntries(
      Object.keys({ ...mine, ...theirs }).flatMap((name) => {
        const value = parts(base[name], mine[name], theirs[name]);
        return value === undefined ? [] : [[name, value]];
      }),
    );
  }

  return { value: parts(base, mine, theirs), conflicts };
}
