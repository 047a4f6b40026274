import { printParseErrorCode, visit } from "jsonc-parser";
import { readNumber, setMember, type JsonObject, type JsonValue } from "./value";
import { canonicalJson } from "./write";

export const MAX_DEPTH = 64;
const HUGE_EXPONENT = /e[+-]?0*[1-9]\d{15}/i;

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

interface Open {
  container: JsonObject | JsonValue[];
  key: string;
}

/** Strict JSON, losing no digits. Refuses a key repeated with another value, and nesting past 64. */
export function parseJson(text: string): JsonValue {
  return parseToDepth(text, MAX_DEPTH);
}

/** For a record of our own that wraps accepted input, and so may nest deeper than input can. */
export function parseRecord(text: string): JsonValue {
  return parseToDepth(text, 2 * MAX_DEPTH);
}

function parseToDepth(text: string, maxDepth: number): JsonValue {
  const result: JsonValue[] = [];
  const open: Open[] = [];
  let top: Open = { container: result, key: "" };

  const refuse = (problem: string, line: number, column: number): never => {
    throw new JsonError("refused", problem, line + 1, column + 1);
  };
  const add = (value: JsonValue, line: number, column: number): void => {
    const { container, key } = top;
    if (Array.isArray(container)) container.push(value);
    else if (!Object.hasOwn(container, key)) setMember(container, key, value);
    else if (canonicalJson(container[key] ?? null) !== canonicalJson(value)) {
      refuse("a key is repeated with another value", line, column);
    }
  };
  const begin = (container: Open["container"], line: number, column: number): void => {
    if (open.push(top) > maxDepth) refuse(`nesting is deeper than ${maxDepth} levels`, line, column);
    top = { container, key: "" };
  };
  const end = (_offset: number, _length: number, line: number, column: number): void => {
    const { container } = top;
    top = open.pop() ?? top;
    add(container, line, column);
  };

  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line, column) => begin({}, line, column),
      onArrayBegin: (_offset, _length, line, column) => begin([], line, column),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty: (key) => {
        top.key = key;
      },
      onLiteralValue: (value: JsonValue, offset, length, line, column) => {
        if (typeof value !== "number") return add(value, line, column);
        const literal = text.slice(offset, offset + length);
        if (HUGE_EXPONENT.test(literal)) refuse("a number's exponent has more than 15 digits", line, column);
        add(readNumber(literal), line, column);
      },
      onError: (code, _offset, _length, line, column) => {
        const problem = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
        throw new JsonError("syntax", problem.toLowerCase(), line + 1, column + 1);
      },
    },
    { disallowComments: true },
  );
  return result[0] ?? null;
}
