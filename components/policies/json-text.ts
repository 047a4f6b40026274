import { applyEdits, format } from "jsonc-parser";
import { JsonError, parseJson } from "@/lib/base/json/parse";
import type { JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";

export function readJson(text: string): { value?: JsonValue; problem?: string } {
  try {
    return { value: parseJson(text.trim()) };
  } catch (error) {
    if (!(error instanceof JsonError)) throw error;
    return { problem: `not valid JSON: ${error.message}.` };
  }
}

export function writeJson(value: JsonValue): string {
  const text = stringifyJson(value);
  return applyEdits(text, format(text, undefined, { insertSpaces: true, tabSize: 2 }));
}
