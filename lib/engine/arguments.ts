import { JsonError, parseJson } from "@/lib/base/json/parse";
import type { JsonValue } from "@/lib/base/json/value";

/** A call's arguments as the engine sees them. Throws a `JsonError` for JSON text that is refused. */
export function readArguments(value: JsonValue | undefined): JsonValue {
  if (typeof value !== "string") return value ?? {};
  if (!value.trimStart().startsWith("{")) return value;
  try {
    return parseJson(value);
  } catch (error) {
    if (error instanceof JsonError && error.kind === "syntax") return value;
    throw error;
  }
}
