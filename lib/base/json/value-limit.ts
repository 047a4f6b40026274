/** A parsed value takes up to a hundred times the room of its text, so a limit on bytes is not enough. */
export const MAX_JSON_VALUES = 250_000;
export const TOO_MANY_VALUES = "more than 250,000 JSON values";

const STRUCTURE = /[",[{]/g;
const EMPTY_REST = /[ \t\r\n]*[\]}]/y;
const STRING_PART = /(?:[^"\\]+|\\.){1,1000}/sy;
/** A comma, a name, and a string or an opening bracket. */
const MARKS_PER_VALUE = 3;

export class TooManyValues extends Error {
  constructor() {
    super(`there are ${TOO_MANY_VALUES}`);
  }
}

function endOfString(text: string, start: number): number {
  let end = start;
  STRING_PART.lastIndex = start;
  while (STRING_PART.test(text)) end = STRING_PART.lastIndex;
  return end + 1;
}

/**
 * The values in a JSON text, at any depth, without building them. It stops once it is past `limit`.
 * For a text that is not JSON, it is at least what a parser builds before it finds that out.
 */
export function countValues(text: string, limit: number): number {
  let count = 1;
  STRUCTURE.lastIndex = 0;
  // With more marks than its values can have, the text has stopped being JSON.
  for (let marks = 0; count <= limit && marks <= MARKS_PER_VALUE * count && STRUCTURE.test(text); marks++) {
    const after = STRUCTURE.lastIndex;
    const character = text[after - 1];
    EMPTY_REST.lastIndex = after;
    if (character === '"') STRUCTURE.lastIndex = endOfString(text, after);
    else if (character === "," || !EMPTY_REST.test(text)) count++;
  }
  return count;
}

export function hasTooManyValues(text: string): boolean {
  return text.length >= MAX_JSON_VALUES && countValues(text, MAX_JSON_VALUES) > MAX_JSON_VALUES;
}

/** Hands back a text from outside, or throws `TooManyValues`. */
export function withinValueLimit(text: string): string {
  if (hasTooManyValues(text)) throw new TooManyValues();
  return text;
}

/** One limit for several texts that are held in memory together. */
export class ValueLimit {
  #left = MAX_JSON_VALUES;

  /** Throws `TooManyValues` if the text takes the total past the limit. */
  count(text: string): void {
    this.add(countValues(text, this.#left));
  }

  add(values: number): void {
    this.#left -= values;
    if (this.#left < 0) throw new TooManyValues();
  }
}
