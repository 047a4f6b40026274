import { JsonError, parseJson } from "@/lib/base/json/parse";
import { ExactNumber, isJsonObject, type JsonObject, type JsonValue } from "@/lib/base/json/value";

export const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;

export interface ToolCall {
  id: JsonValue;
  name: string;
  params: JsonObject;
  message: JsonObject;
  text: string;
}

export type ClientLine =
  | { kind: "call"; call: ToolCall }
  | { kind: "other"; text: string; cancelled: JsonValue[] }
  | { kind: "refused"; ids: JsonValue[]; code: number; problem: string };

export function objectAt(value: JsonValue | undefined, key: string): JsonObject {
  const member = isJsonObject(value) ? value[key] : null;
  return isJsonObject(member) ? member : {};
}

function isId(value: unknown): value is JsonValue {
  return typeof value === "string" || typeof value === "number" || value instanceof ExactNumber;
}

function requestIds(messages: unknown[]): JsonValue[] {
  return messages.flatMap((each) =>
    isJsonObject(each) && "method" in each && isId(each.id) ? [each.id] : [],
  );
}

/** A looser reading of a refused line, only to answer its sender under the right id. */
function guessIds(text: string): JsonValue[] {
  try {
    return requestIds([JSON.parse(text)].flat());
  } catch {
    return [];
  }
}

/** Some JSON libraries, Go's among them, match keys in any case, and would read a key that was not judged. */
function hasLookalike(object: JsonObject, ...names: string[]): boolean {
  return Object.keys(object).some(
    (key) => !names.includes(key) && names.includes(key.toUpperCase().toLowerCase()),
  );
}

function isPlainMessage(value: JsonValue): value is JsonObject {
  return (
    isJsonObject(value) &&
    !hasLookalike(value, "method", "params") &&
    (value.method === undefined || typeof value.method === "string")
  );
}

function isCall({ method }: JsonObject): boolean {
  return typeof method === "string" && method.trim().toLowerCase() === "tools/call";
}

function classify(value: JsonValue, text: string): ClientLine {
  const messages = Array.isArray(value) ? value : [value];
  const refuse = (problem: string): ClientLine => ({
    kind: "refused",
    ids: requestIds(messages),
    code: INVALID_REQUEST,
    problem,
  });
  if (!messages.every(isPlainMessage)) return refuse("it is not a JSON-RPC message");
  const message = messages.find(isCall);
  if (!message) {
    const cancellations = messages.filter(({ method }) => method === "notifications/cancelled");
    return {
      kind: "other",
      text,
      cancelled: cancellations.map((each) => objectAt(each, "params").requestId ?? null),
    };
  }

  if (Array.isArray(value)) return refuse("a tools/call cannot be part of a batch");
  const { id } = message;
  if (!isId(id)) return refuse("a tools/call needs an id");
  const params = objectAt(message, "params");
  const { name } = params;
  if (
    typeof name !== "string" ||
    !isJsonObject(params.arguments ?? {}) ||
    hasLookalike(params, "name", "arguments")
  )
    return refuse("a tools/call takes params.name as a string and params.arguments as an object");
  return { kind: "call", call: { id, name, params, message, text } };
}

/** Tells what a client's line asks for. One that the server might read another way is refused. */
export function readLine(line: string): ClientLine {
  try {
    // In valid JSON a CR is only white space, but a Python server would end the line there.
    return classify(parseJson(line), line.replaceAll("\r", " "));
  } catch (error) {
    if (!(error instanceof JsonError)) throw error;
    const code = error.kind === "syntax" ? PARSE_ERROR : INVALID_REQUEST;
    return { kind: "refused", ids: guessIds(line), code, problem: error.message };
  }
}
