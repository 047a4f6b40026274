import { parseJson } from "@/lib/base/json/parse";
import { isJsonObject, type JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import { formatPath } from "./path";
import type { Match, ShownArg, ShownField } from "./shown-args-schema";
import { fairShare, isGap, markSpans, shorten } from "./shown-args-text";

export interface Named {
  path: string;
  value: JsonValue;
}

type Leaf = Named | { path: string; leftOut: number };

const SMALL_CHARACTERS = 200;
const SMALL_DEPTH = 3;
/** With room for fewer fields than this, an object or list is shown as its JSON text. */
const LEAST_FIELDS = 4;
const LEAST_CHARACTERS = 80;
const MAX_PATH_CHARACTERS = 120;

export function isWithin(path: string, outer: string): boolean {
  return path.startsWith(outer) && ["", ".", "["].includes(path.charAt(outer.length));
}

export function entriesOf(value: JsonValue): [string | number, JsonValue][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isJsonObject(value) ? Object.entries(value) : [];
}

/** Stops early, so that a large value is not read again at each level. Negative when it does not fit. */
function roomAfter(value: JsonValue, room: number, depth: number): number {
  if (!Array.isArray(value) && !isJsonObject(value)) return room - String(value).length;
  let left = depth > 0 ? room : -1;
  for (const [name, member] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    if (left < 0) break;
    left = roomAfter(member, left - String(name).length - 16, depth - 1);
  }
  return left;
}

function isLarge({ value }: Named): boolean {
  return (Array.isArray(value) || isJsonObject(value)) && roomAfter(value, SMALL_CHARACTERS, SMALL_DEPTH) < 0;
}

/** Shares `room` fields among siblings, so that no value crowds out its neighbours. */
function split(siblings: Named[], room: number, matches: Match[]): Leaf[] {
  const large = new Set(siblings.filter(isLarge));
  const share = Math.floor((room - siblings.length + large.size) / large.size);
  return siblings.flatMap((each) => {
    const inside = matches.filter((match) => isWithin(match.path, each.path));
    if (!large.has(each) || (share < LEAST_FIELDS && inside.length === 0)) return [each];
    return splitMembers(each, Math.max(share, LEAST_FIELDS), inside);
  });
}

/** Of too many members it keeps the first, the last and those that matched. */
function splitMembers(outer: Named, room: number, matches: Match[]): Leaf[] {
  const members = entriesOf(outer.value).map(([step, value]) => ({
    path: outer.path + formatPath([step]).slice(1),
    value,
  }));
  if (members.length === 0) return [outer];
  if (members.length <= room) return split(members, room, matches);

  const edge = Math.floor((room - 1) / 2);
  const middle = members.slice(edge, -edge);
  const matched = middle.filter(({ path }) => matches.some((match) => isWithin(match.path, path)));
  const leftOut = middle.length - matched.length;
  return [
    ...split([...members.slice(0, edge), ...matched], edge, matches),
    ...(leftOut > 0 ? [{ path: outer.path, leftOut }] : []),
    ...split(members.slice(-edge), edge, matches),
  ];
}

export function toField(leaf: Leaf, matches: Match[]): ShownField {
  const { path } = leaf;
  if ("leftOut" in leaf) return membersLeftOut(path, leaf.leftOut);
  const spans = matches.flatMap((match) => (match.path === path ? match.spans : []));
  const text = typeof leaf.value === "string" ? leaf.value : stringifyJson(leaf.value);
  return {
    path,
    type: typeof leaf.value === "string" ? "text" : "json",
    parts: markSpans(
      text,
      spans.toSorted((a, b) => a.start - b.start),
    ),
    matched: matches.some((match) => isWithin(match.path, path)),
    truncated: false,
  };
}

export function membersLeftOut(path: string, count: number | null): ShownField {
  return { path, type: "members", parts: [{ left_out: count }], matched: false, truncated: true };
}

/** The characters of a field that are at hand. */
export function textOf({ parts }: ShownField): string {
  return parts.map((part) => (isGap(part) ? "" : part.text)).join("");
}

/** Values too large to keep, field by field. Short fields stay whole and long ones share what room is left. */
export function cutToFields(
  values: Named[],
  matches: Match[],
  room: { fields: number; characters: number },
): ShownField[] {
  const fields = split(values, room.fields, matches).map((leaf) => toField(leaf, matches));
  const sizes = fields.map((field) => textOf(field).length);
  const share = Math.max(LEAST_CHARACTERS, fairShare(sizes, room.characters));
  return fields.map((field) => {
    const parts = shorten(field.parts, share);
    const name = shorten([{ text: field.path }], MAX_PATH_CHARACTERS);
    const path = name.map((part) => (isGap(part) ? "…" : part.text)).join("");
    return { ...field, path, parts, truncated: [...parts, ...name].some(isGap) };
  });
}

function fieldsOfEntry({ path, json, truncated, fields, matches = [] }: ShownArg): ShownField[] {
  if (fields) return fields;
  // Stored by a version that kept only the start of a long value.
  if (truncated)
    return [{ path, type: "json", parts: [{ text: json }, { left_out: null }], matched: false, truncated }];
  const whole = { path, value: parseJson(json) };
  const leaves = path === "$" ? splitMembers(whole, Infinity, matches) : split([whole], Infinity, matches);
  return leaves.map((leaf) => toField(leaf, matches));
}

/** What the console, Slack and the CLI show of a call. */
export function fieldsOf(shown: ShownArg[]): ShownField[] {
  return shown.flatMap(fieldsOfEntry);
}

/** Whether part of what the rule shows was not kept, so that no reviewer can read it. */
export function isCut(shown: ShownArg[] | null): boolean {
  return (shown ?? []).some(({ fields, truncated }) => fields?.some((field) => field.truncated) ?? truncated);
}
