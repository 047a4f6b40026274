import { hash } from "node:crypto";
import type { JsonValue } from "./value";
import { canonicalJson } from "./write";

/** The hex SHA-256 of a value's canonical form. */
export function hashJson(value: JsonValue): string {
  return hash("sha256", canonicalJson(value));
}
