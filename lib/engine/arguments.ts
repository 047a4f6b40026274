import { JsonError, parseJson } from "@/lib/base/json/parse";
import type { JsonValue } from "@/lib/base/json/value";
import { ValueLimit } from "@/lib/base/json/value-limit";

/**
 * A call's arguments as the engine sees them. For JSON text that is refused it throws a `JsonError`, or
 * `TooManyValues`. The calls of one request share a `limit`.
 */
export function readArguments(value: JsonValue | undefined, limit = new ValueLimit()): JsonValue {
  if (typeof value !== "string") return value ?? {};
  if (!value.trimStart().startsWith("{")) return value;
  limit.count(value);
  try {
    return parseJson(value);
  } catch (error) {
    if (error instanceof JsonError && error.kind === "syntax") return value;
    throw error;
  }
}
