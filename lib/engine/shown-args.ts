import type { JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import { isSecretName, maskJson, maskText } from "@/lib/base/masking/mask";
import type { ClauseResult } from "./clause-schema";
import { compilePath, formatPath, type Selected } from "./path";
import { cutToFields, isWithin, membersLeftOut, type Named } from "./shown-args-fields";
import { findMatches } from "./shown-args-matches";
import type { Match, ShownArg } from "./shown-args-schema";

export const MAX_VALUE_BYTES = 16 * 1024;
export const MAX_TOTAL_BYTES = 256 * 1024;
export const MAX_VALUES = 200;
const MAX_PATH_BYTES = 1024;
/** The first cut value of a call is kept as this many fields at most, and each later one as fewer. */
export const MAX_FIELDS = 500;
const LATER_FIELDS = 60;
const MAX_SCANNED = 10_000;
/** Nothing shorter is folded, so its matches are not looked for. */
const SHORT_BYTES = 200;
const LEFT_OUT = JSON.stringify("[more values at this path are not shown: too many or too large]");

const encoder = new TextEncoder();
const scratch = new Uint8Array(MAX_VALUE_BYTES);

/** Cuts between characters. */
function cut(text: string, maxBytes: number): { text: string; bytes: number; whole: boolean } {
  const { read, written } = encoder.encodeInto(text, scratch.subarray(0, maxBytes));
  return { text: text.slice(0, read), bytes: written, whole: read === text.length };
}

type Masked = Named & { masked: boolean };

/** Comes before any cut, since half a credential would match no pattern. */
function mask({ value, location }: Selected): Masked {
  const inSecret = location.some((step) => typeof step === "string" && isSecretName(step));
  const safe = maskJson(value, inSecret);
  // Under a wildcard the names in a path are the agent's text too.
  const fullPath = formatPath(location);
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
  nodes: Iterable<Selected>,
  seen: Set<string>,
  matches: Match[],
): { values: Masked[]; more: boolean } {
  const values: Masked[] = [];
  const covered = [...seen];
  let more = false;
  let scanned = 0;
  for (const node of nodes) {
    if (++scanned > MAX_SCANNED) return { values, more: true };
    const path = formatPath(node.location);
    if (covered.some((outer) => isWithin(path, outer))) continue;
    if (values.length < LATER_FIELDS || matches.some((match) => isWithin(match.path, path))) {
      values.push(mask(node));
      covered.push(path);
    } else more = true;
  }
  return { values, more };
}

/**
 * What a reviewer may see. Past a cap, each path with values left out gets one entry that says so.
 * `clauses` are those of the rule that held the call: what they matched survives every cut.
 */
export function showArguments(args: JsonValue, paths: string[], clauses: ClauseResult[] = []): ShownArg[] {
  const shown: ShownArg[] = [];
  const seen = new Set<string>();
  let total = 0;
  let found: Match[] | undefined;
  const matches = (): Match[] => (found ??= findMatches(args, clauses, mask));
  const toFields = (values: Named[]): NonNullable<ShownArg["fields"]> =>
    cutToFields(values, matches(), {
      fields: shown.some((entry) => entry.fields) ? LATER_FIELDS : MAX_FIELDS,
      characters: MAX_VALUE_BYTES,
    });

  const leftOut = (path: string): ShownArg => {
    const { values, more } = remainder(compilePath(path).select(args), seen, matches());
    const fields = [...toFields(values), ...(more ? [membersLeftOut(path, null)] : [])];
    return { path, json: LEFT_OUT, masked: values.some(({ masked }) => masked), truncated: true, fields };
  };

  for (const path of typeof args === "string" && paths.length > 0 ? ["$"] : paths) {
    for (const node of compilePath(path).select(args)) {
      const fullPath = formatPath(node.location);
      if (seen.has(fullPath)) continue;
      const value = mask(node);
      const { entry, bytes } = toEntry(value);
      if (seen.size >= MAX_VALUES || total + bytes > MAX_TOTAL_BYTES) {
        shown.push(leftOut(path));
        break;
      }
      if (entry.truncated) entry.fields = toFields([value]);
      else if (bytes > SHORT_BYTES)
        entry.matches = matches().filter((match) => isWithin(match.path, value.path));
      seen.add(fullPath);
      shown.push(entry);
      total += bytes;
    }
  }
  return shown;
}
