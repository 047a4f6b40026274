import { expect, test } from "vitest";
import { highlight } from "./highlight";

test.each([
  ["sql", "UPDATE t SET a = 'x' -- DROP", ["keyword UPDATE", "keyword SET", "string 'x'"]],
  ["sql", "'<b>🐋' /*! DROP &amp; */ 12", ["string '<b>🐋'", "literal 12"]],
  ["sql", "$$'$$; DROP TABLE t; --'", []],
  ["sql", "a = 'x\\' AND b = ' OR TRUE -- '", ["string 'x\\'", "keyword AND"]],
  ["bash", 'x "`rm -rf a`"', []],
  ["bash", "sh <<EOF\nrm -rf a\nEOF", []],
  ["bash", 'echo "a $B" # rm', ["keyword echo", 'string "a ', "literal $B", 'string "']],
] as const)("%s: %s", (language, text, expected) =>
  expect(
    highlight(language, text).map(({ style, start, end }) => `${style} ${text.slice(start, end)}`),
  ).toEqual(expected),
);
