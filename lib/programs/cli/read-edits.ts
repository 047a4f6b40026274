import { JsonError, parseJson } from "@/lib/base/json/parse";
import type { JsonObject, JsonValue } from "@/lib/base/json/value";
import { StartupError } from "@/lib/base/runtime/startup-error";

/** A quoted name in the path may itself hold `=`. */
const EDIT = /^\s*(\$(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[^="'])*)=(.*)$/s;

function readValue(text: string): JsonValue {
  try {
    return parseJson(text);
  } catch (error) {
    if (error instanceof JsonError) return text;
    throw error;
  }
}

/** Reads each `--edit PATH=VALUE`. A value that is not JSON is text. */
export function readEdits(flags: string[]): JsonObject {
  const edits: JsonObject = {};
  for (const flag of flags) {
    const [, written, value = ""] = EDIT.exec(flag) ?? [];
    const path = written?.trim();
    if (!path)
      throw new StartupError("--edit takes a path and a value, in single quotes: --edit '$.amount=50'.");
    if (path in edits) throw new StartupError(`--edit names ${path} twice.`);
    edits[path] = readValue(written?.endsWith(" ") ? value.replace(/^ /, "") : value);
  }
  return edits;
}
