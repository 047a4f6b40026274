import { ExactNumber, type JsonValue } from "./value";

function write(value: JsonValue, order: (keys: string[]) => string[]): string {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  if (value instanceof ExactNumber) return value.toString();
  // Added to and not joined, which would copy a long text again at each level.
  let members = "";
  if (Array.isArray(value)) {
    for (const item of value) members += `${members && ","}${write(item, order)}`;
    return `[${members}]`;
  }
  for (const key of order(Object.keys(value))) {
    const member = value[key];
    if (member !== undefined) members += `${members && ","}${JSON.stringify(key)}:${write(member, order)}`;
  }
  return `{${members}}`;
}

/** `JSON.stringify` that keeps every digit of an exact number. */
export function stringifyJson(value: JsonValue): string {
  return write(value, (keys) => keys);
}

/** RFC 8785, except that exact numbers keep their digits and lone surrogates are escaped. */
export function canonicalJson(value: JsonValue): string {
  return write(value, (keys) => keys.sort());
}
