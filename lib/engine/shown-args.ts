import type { JsonValue } from "@/lib/json/value";
import { stringifyJson } from "@/lib/json/write";
import { isSecretName, maskJson, maskText } from "@/lib/masking/mask";
import { compilePath, formatPath, type Selected } from "./path";

export type ShownArg = {
  path: string;
  /** JSON text, so that digits survive. When `truncated`, it may stop anywhere and not parse. */
  json: string;
  masked: boolean;
  truncated: boolean;
};

export const MAX_VALUE_BYTES = 16 * 1024;
export const MAX_TOTAL_BYTES = 256 * 1024;
export const MAX_VALUES = 200;
const MAX_PATH_BYTES = 1024;
const LEFT_OUT = JSON.stringify("[more values at this path are not shown: too many or too large]");

const encoder = new TextEncoder();
const scratch = new Uint8Array(MAX_VALUE_BYTES);

/** Cuts between characters. */
function cut(text: string, maxBytes: number): { text: string; bytes: number; whole: boolean } {
  const { read, written } = encoder.encodeInto(text, scratch.subarray(0, maxBytes));
  return { text: text.slice(0, read), bytes: written, whole: read === text.length };
}

/** Masks before it cuts, since half a credential would match no pattern. */
function show({ value, location }: Selected, fullPath: string): { entry: ShownArg; bytes: number } {
  const inSecret = location.some((step) => typeof step === "string" && isSecretName(step));
  const safe = maskJson(value, inSecret);
  const json = cut(stringifyJson(safe.value), MAX_VALUE_BYTES);
  // Under a wildcard the names in a path are the agent's text too.
  const safePath = maskText(fullPath);
  const path = cut(safePath, MAX_PATH_BYTES);
  const entry = {
    path: path.whole ? path.text : `${path.text}…`,
    json: json.text,
    masked: safe.masked || safePath !== fullPath,
    truncated: !json.whole || !path.whole,
  };
  return { entry, bytes: json.bytes + path.bytes };
}

/** What a reviewer may see. Past a cap, each path with values left out gets one entry that says so. */
export function showArguments(args: JsonValue, paths: string[]): ShownArg[] {
  const shown: ShownArg[] = [];
  const seen = new Set<string>();
  let total = 0;

  for (const path of typeof args === "string" && paths.length > 0 ? ["$"] : paths) {
    for (const node of compilePath(path).select(args)) {
      const fullPath = formatPath(node.location);
      if (seen.has(fullPath)) continue;
      const next = seen.size < MAX_VALUES ? show(node, fullPath) : null;
      if (!next || total + next.bytes > MAX_TOTAL_BYTES) {
        shown.push({ path, json: LEFT_OUT, masked: false, truncated: true });
        break;
      }
      seen.add(fullPath);
      shown.push(next.entry);
      total += next.bytes;
    }
  }
  return shown;
}
