import { ExactNumber, type JsonValue } from "./value";

function write(value: JsonValue, order: (keys: string[]) => string[]): string {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  if (value instanceof ExactNumber) return value.toString();
  if (Array.isArray(value)) return `[${value.map((item) => write(item, order)).join(",")}]`;
  let members = "";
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
