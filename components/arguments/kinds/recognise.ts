import { parseJson } from "@/lib/base/json/parse";
import { isJsonObject, type JsonValue } from "@/lib/base/json/value";
import { formatPath } from "@/lib/engine/path";
import { fieldsOf, textOf, toField } from "@/lib/engine/shown-args-fields";
import type { Match, ShownArg, ShownField } from "@/lib/engine/shown-args-schema";
import * as names from "./names";

/** Past these, fields stay plain rows, which fold. */
export const MAX_BLOCKS = 12;
const MAX_FIELDS = 1000;
const MAX_PATH_CHARACTERS = 200;

const SQL_START =
  /^\s*(?:(?:insert|merge|replace)\s+into|delete\s+from|update\s+\S+\s+set|select\s[^]{0,500}\bfrom|with\s+(?:recursive\s+)?\S+\s+as|(?:create|alter|drop|truncate)\s+(?:table|index|unique|view|schema|database)|begin\s*;)/i;
const PATCH_START = /^\s*(?:\*\*\* Begin Patch|diff --git |Index: |--- .*\n\+\+\+ |@@)/;

export type Language = "sql" | "bash";

export type Block =
  | { kind: "edit"; field: ShownField; after: ShownField }
  | { kind: "file" | "patch" | "message" | Language; field: ShownField };

/** Every shown field is in exactly one of the three. */
export interface Layout {
  /** A message's senders and recipients, a list for each argument. */
  addresses: { path: string; fields: ShownField[] }[];
  rows: ShownField[];
  blocks: Block[];
}

type Placed = names.Place & { field: ShownField };

const isWhole = ({ type, truncated }: ShownField): boolean => type === "text" && !truncated;
const isAddress = ({ name }: Placed): boolean => names.ADDRESSES.includes(name);

/** A small list or object comes as one field. */
function open(field: ShownField, matches: Match[]): Placed[] {
  const place = names.placeOf(field.path.length > MAX_PATH_CHARACTERS ? "" : field.path);
  const self = { ...place, field };
  const mayHold = names.CONTAINERS.has(place.name) || isAddress(self);
  if (!mayHold || field.type !== "json" || field.truncated) return [self];
  const value = parseJson(textOf(field));
  const members: [string | number, JsonValue][] = Array.isArray(value)
    ? [...value.entries()]
    : Object.entries(isJsonObject(value) && !isAddress(self) ? value : {});
  if (members.length === 0) return [self];
  return members.flatMap(([step, value]) =>
    open(toField({ path: field.path + formatPath([step]).slice(1), value }, matches), matches),
  );
}

/** The objects that are messages: they say who gets them. A `to` alone may be an account or a date. */
function messagesIn(tool: string, placed: Placed[]): Set<string> {
  const isMessage = (each: Placed): boolean =>
    names.MESSAGING_TOOL.test(tool) ? isAddress(each) : ["cc", "bcc", "subject"].includes(each.name);
  return new Set(placed.filter(isMessage).map(({ parent }) => parent));
}

function blockOf(tool: string, self: Placed, siblings: Placed[], inMessage: boolean): Block | undefined {
  const { field, name, index } = self;
  const text = textOf(field);
  if (field.type !== "text") return;

  const replacement = names.REPLACEMENTS.get(name);
  if (replacement) {
    const pair = siblings.filter((each) => each.name === name || each.name === replacement);
    const after = pair.find((each) => each.name === replacement)?.field;
    // With two spellings of a name, nobody can tell which the tool reads.
    const isPair = pair.length === 2 && pair.every((each) => isWhole(each.field) && each.index === undefined);
    return after && isPair ? { kind: "edit", field, after } : undefined;
  }
  if (text.trim() === "") return;
  const previous = index && siblings.find((each) => each.name === name && each.index === index - 1);
  const wordBefore = previous ? textOf(previous.field) : "";
  const takesPatch =
    names.PATCHES.has(name) || names.PATCHING_TOOL.test(tool) || wordBefore === "apply_patch";
  if (takesPatch && PATCH_START.test(text)) return isWhole(field) ? { kind: "patch", field } : undefined;
  if (name === "sql" || (names.QUERIES.has(name) && SQL_START.test(text))) return { kind: "sql", field };
  if (names.COMMANDS.has(name) || (name === "script" && names.SHELL_TOOL.test(tool))) {
    // An editor's `command` is a verb such as "view".
    const isLine = index === undefined ? !/edit/i.test(tool) : /^-l?c$/.test(wordBefore);
    return isLine ? { kind: "bash", field } : undefined;
  }
  if (index !== undefined) return;
  if (inMessage && names.MESSAGE_TEXTS.has(name)) return { kind: "message", field };
  const writesFile =
    names.WRITING_TOOL.test(tool) && siblings.some((each) => names.FILE_PATHS.has(each.name));
  if (writesFile && names.FILE_CONTENTS.has(name) && isWhole(field)) return { kind: "file", field };
}

function groupAddresses(placed: Placed[]): Layout["addresses"] {
  const rank = ({ name }: Placed): number => names.ADDRESSES.indexOf(name);
  const groups = new Map<string, ShownField[]>();
  for (const { field } of placed.toSorted((a, b) => rank(a) - rank(b))) {
    const path = field.path.replace(/\[\d+\]$/, "");
    groups.set(path, [...(groups.get(path) ?? []), field]);
  }
  return Array.from(groups, ([path, fields]) => ({ path, fields }));
}

/** How to draw a call's shown arguments. Null if it has no value of a known kind. A cut value is never diffed. */
export function recognise(tool: string, shown: ShownArg[]): Layout | null {
  const fields = fieldsOf(shown);
  if (fields.length > MAX_FIELDS) return null;
  const matches = shown.flatMap((entry) => entry.matches ?? []);
  const placed = fields.flatMap((field) => open(field, matches));
  if (placed.length > MAX_FIELDS) return null;

  const messages = messagesIn(tool, placed);
  const byParent = new Map(placed.map(({ parent }): [string, Placed[]] => [parent, []]));
  for (const each of placed) byParent.get(each.parent)?.push(each);
  const blocks: Block[] = [];
  for (const self of placed) {
    if (blocks.length === MAX_BLOCKS) break;
    const block = blockOf(tool, self, byParent.get(self.parent) ?? [], messages.has(self.parent));
    if (block) blocks.push(block);
  }
  if (blocks.length === 0) return null;

  const drawn = new Set(blocks.flatMap((block) => [block.field, ...("after" in block ? [block.after] : [])]));
  const rest = placed.filter(({ field }) => !drawn.has(field));
  const inHeader = (each: Placed): boolean => messages.has(each.parent) && isAddress(each);
  return {
    addresses: groupAddresses(rest.filter(inHeader)),
    rows: rest.filter((each) => !inHeader(each)).map(({ field }) => field),
    blocks,
  };
}
