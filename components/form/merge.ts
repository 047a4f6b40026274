import { isJsonObject, type JsonValue } from "@/lib/json/value";
import { canonicalJson } from "@/lib/json/write";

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

/** For each item of `list`, the index of the item of `base` that it was, or -1 for a new one. */
function origins(base: JsonValue[], list: JsonValue[]): number[] {
  const free = new Map(base.map((item, index) => [index, canonicalJson(item)]));
  const take = (fits: (text: string, index: number) => boolean): number => {
    const index = [...free].find(([at, text]) => fits(text, at))?.[0] ?? -1;
    free.delete(index);
    return index;
  };
  const unchanged = list.map(canonicalJson).map((item) => take((text) => text === item));
  // A record that took the place of another is an edit of it. A word is only ever added or removed.
  return unchanged.map((origin, index) =>
    origin < 0 && isJsonObject(list[index]) ? take((_text, at) => isJsonObject(base[at])) : origin,
  );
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
