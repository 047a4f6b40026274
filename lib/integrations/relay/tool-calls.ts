import { JsonError, parseJson } from "@/lib/base/json/parse";
import { isJsonObject, type JsonObject, type JsonValue } from "@/lib/base/json/value";
import { TooManyValues, ValueLimit } from "@/lib/base/json/value-limit";
import { stringifyJson } from "@/lib/base/json/write";
import { exactNameField } from "@/lib/base/wire/fields";
import { readArguments } from "@/lib/engine/arguments";
import { unreadable } from "./errors";

export interface ToolCall {
  toolName: string;
  args: JsonValue;
  /** Puts other arguments in its place in the answer. */
  rewrite: (args: JsonValue) => void;
}

export function orUnreadable<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof JsonError || error instanceof TooManyValues ? unreadable(error.message) : error;
  }
}

export function asObject(value: unknown, what: string): JsonObject {
  if (isJsonObject(value)) return value;
  throw unreadable(`${what} is not an object`);
}

/** An index or an id, as text. */
export function labelOf(value: JsonValue | undefined): string {
  if (Array.isArray(value) || isJsonObject(value)) throw unreadable("an index or id is a list or an object");
  return String(value);
}

/** A list that is absent is empty. */
export function objectsIn(value: JsonValue | undefined, what: string): JsonObject[] {
  if (value === null || value === undefined) return [];
  if (Array.isArray(value)) return value.map((item) => asObject(item, `an item of ${what}`));
  throw unreadable(`${what} is not a list`);
}

/** The parts of one answer, and the arguments in them, share a `limit`. */
export function readPart(text: string, limit = new ValueLimit()): JsonObject {
  orUnreadable(() => limit.count(text));
  return asObject(
    orUnreadable(() => parseJson(text)),
    "it",
  );
}

export function hasCalls(message: JsonValue | undefined): boolean {
  return (
    isJsonObject(message) &&
    (Boolean(message.function_call) || objectsIn(message.tool_calls, "tool_calls").length > 0)
  );
}

function toolCall(value: JsonValue, field: "arguments" | "input", limit: ValueLimit): ToolCall {
  const body = asObject(value, "a tool call");
  const toolName = exactNameField.min(1).safeParse(body.name).data;
  if (toolName === undefined) throw unreadable("a tool call has no name, or one with hidden characters");
  const given = body[field];
  const isBlank = field === "arguments" && typeof given === "string" && given.trim() === "";
  return {
    toolName,
    args: isBlank ? {} : orUnreadable(() => readArguments(given, limit)),
    rewrite: (args) => {
      body[field] = typeof given === "string" && typeof args !== "string" ? stringifyJson(args) : args;
    },
  };
}

function callsOf(message: JsonValue | undefined, limit: ValueLimit): ToolCall[] {
  if (message === undefined || message === null) return [];
  const { tool_calls: entries, function_call: legacy } = asObject(message, "a message");
  const calls = objectsIn(entries, "tool_calls").flatMap((entry) => {
    if (!entry.function && !entry.custom)
      throw unreadable("a tool call is neither a function nor a custom tool");
    return [
      ...(entry.function ? [toolCall(entry.function, "arguments", limit)] : []),
      ...(entry.custom ? [toolCall(entry.custom, "input", limit)] : []),
    ];
  });
  return legacy ? [...calls, toolCall(legacy, "arguments", limit)] : calls;
}

/** Every tool call in a completion, or in a stream's frame that holds whole calls. */
export function toolCallsIn(part: JsonObject, limit: ValueLimit): ToolCall[] {
  return objectsIn(part.choices, "choices").flatMap((choice) => [
    ...callsOf(choice.message, limit),
    ...callsOf(choice.delta, limit),
  ]);
}
