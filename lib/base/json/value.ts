import { formatDecimal, readDecimal, type Decimal } from "./decimal";

/**
 * A JSON number whose value a double would change, such as a 64-bit id.
 * It has no own properties, so a JSONPath sees a leaf.
 */
export class ExactNumber {
  readonly #text: string;
  readonly #decimal: Decimal;

  constructor(decimal: Decimal, text: string) {
    this.#decimal = decimal;
    this.#text = text;
  }

  toDecimal(): Decimal {
    return this.#decimal;
  }

  toString(): string {
    return this.#text;
  }
}

export type JsonObject = { [key: string]: JsonValue };
export type JsonValue = null | boolean | number | ExactNumber | string | JsonValue[] | JsonObject;

export function isJsonObject(value: unknown): value is JsonObject {
  return (
    typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof ExactNumber)
  );
}

/** Reads a decimal literal: a plain number where that loses nothing. */
export function readNumber(literal: string): number | ExactNumber {
  const double = Number(literal);
  if (String(double) === literal) return double;
  const decimal = readDecimal(literal);
  const text = formatDecimal(decimal);
  return text === String(double) ? double : new ExactNumber(decimal, text);
}

/** Sets a member as data, even one named `__proto__`. */
export function setMember(object: JsonObject, key: string, value: JsonValue): void {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}
