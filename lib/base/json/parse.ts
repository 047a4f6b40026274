import { readNumber, setMember, type JsonObject, type JsonValue } from "./value";
import { canonicalJson } from "./write";

export const MAX_DEPTH = 64;

const SPACE = /[ \t\r\n]*/y;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e([+-]?\d+))?/iy;
const HUGE_EXPONENT = /^[+-]?0*[1-9]\d{15}/;
/** Anything but a quote, a backslash or a control character. */
const PLAIN_TEXT = /[ !#-[\]-\uffff]*/y;
/** The count is bounded because the regex keeps a place to go back to for each repeat. */
const ESCAPED_TEXT = /(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})[ !#-[\]-\uffff]*){1,1000}/y;
const KEYWORDS = [true, false, null];

/** Names a place in the text and never quotes it, since the text may be an agent's arguments. */
export class JsonError extends Error {
  constructor(
    /** `syntax`: not JSON at all. `refused`: JSON that is ambiguous or past a limit. */
    readonly kind: "syntax" | "refused",
    readonly problem: string,
    readonly line: number,
    readonly column: number,
  ) {
    super(`${problem} at line ${line}, column ${column}`);
  }
}

/** Builds nothing but the result: no string is grown piece by piece, which takes many times its size. */
class Parser {
  #at = 0;

  constructor(
    private readonly text: string,
    private readonly maxDepth: number,
  ) {}

  document(): JsonValue {
    const value = this.#value(0);
    if (this.#peek() !== undefined) throw this.#error("syntax", "end of file expected");
    return value;
  }

  #error(kind: JsonError["kind"], problem: string, at = this.#at): JsonError {
    let line = 1;
    let lineStart = 0;
    for (let index = 0; index < at; index++) {
      const character = this.text[index];
      if (character !== "\n" && (character !== "\r" || this.text[index + 1] === "\n")) continue;
      line++;
      lineStart = index + 1;
    }
    return new JsonError(kind, problem, line, at - lineStart + 1);
  }

  #skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    if (!pattern.test(this.text)) return false;
    this.#at = pattern.lastIndex;
    return true;
  }

  /** The next character that is not white space. */
  #peek(): string | undefined {
    if (this.text.charCodeAt(this.#at) <= 32) this.#skip(SPACE);
    return this.text[this.#at];
  }

  #take(character: string): boolean {
    if (this.#peek() !== character) return false;
    this.#at++;
    return true;
  }

  #value(depth: number): JsonValue {
    const first = this.#peek();
    if (first === '"') return this.#string();
    if (first !== "{" && first !== "[") return this.#scalar();
    if (depth >= this.maxDepth)
      throw this.#error("refused", `nesting is deeper than ${this.maxDepth} levels`);
    this.#at++;
    return first === "{" ? this.#object(depth + 1) : this.#array(depth + 1);
  }

  #hasMore(close: string, closeName: string): boolean {
    if (this.#take(",")) return true;
    if (this.#take(close)) return false;
    throw this.#error("syntax", `${this.#at < this.text.length ? "comma" : closeName} expected`);
  }

  #array(depth: number): JsonValue[] {
    if (this.#take("]")) return [];
    const items = [this.#value(depth)];
    while (this.#hasMore("]", "close bracket")) items.push(this.#value(depth));
    return items;
  }

  #object(depth: number): JsonObject {
    const object: JsonObject = {};
    if (this.#take("}")) return object;
    do {
      if (this.#peek() !== '"') throw this.#error("syntax", "property name expected");
      const key = this.#string();
      if (!this.#take(":")) throw this.#error("syntax", "colon expected");
      this.#peek();
      const start = this.#at;
      const value = this.#value(depth);
      if (!Object.hasOwn(object, key)) setMember(object, key, value);
      else if (canonicalJson(object[key] ?? null) !== canonicalJson(value))
        throw this.#error("refused", "a key is repeated with another value", start);
    } while (this.#hasMore("}", "close brace"));
    return object;
  }

  #string(): string {
    const start = this.#at++;
    this.#skip(PLAIN_TEXT);
    if (this.text[this.#at] === '"') return this.text.slice(start + 1, this.#at++);
    while (this.#skip(ESCAPED_TEXT));
    const last = this.text[this.#at];
    if (last === '"') return JSON.parse(this.text.slice(start, ++this.#at)) as string;
    if (last === "\\") throw this.#error("syntax", "invalid escape character", start);
    const isOpen = last === undefined || last === "\n" || last === "\r";
    throw this.#error("syntax", isOpen ? "unexpected end of string" : "invalid character", start);
  }

  #scalar(): JsonValue {
    NUMBER.lastIndex = this.#at;
    const number = NUMBER.exec(this.text);
    if (number) {
      if (number[1] && HUGE_EXPONENT.test(number[1]))
        throw this.#error("refused", "a number's exponent has more than 15 digits");
      this.#at = NUMBER.lastIndex;
      return readNumber(number[0]);
    }
    const keyword = KEYWORDS.find((each) => this.text.startsWith(String(each), this.#at));
    if (keyword === undefined) throw this.#error("syntax", "value expected");
    this.#at += String(keyword).length;
    return keyword;
  }
}

/** Strict JSON, losing no digits. Refuses a key repeated with another value, and nesting past 64. */
export function parseJson(text: string): JsonValue {
  return new Parser(text, MAX_DEPTH).document();
}

/** For a record of our own that wraps accepted input, and so may nest deeper than input can. */
export function parseRecord(text: string): JsonValue {
  return new Parser(text, 2 * MAX_DEPTH).document();
}
