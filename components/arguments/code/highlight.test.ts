import { expect, test } from "vitest";
import { highlight } from "./highlight";

test.each([
  ["sql", "UPDATE t SET a = 'x' -- DROP", ["keyword UPDATE", "keyword SET", "string 'x'"]],
  ["sql", "'<b>&amp;🐋' /*! DROP */ 12", ["string '<b>&amp;🐋'", "literal 12"]],
  ["bash", 'echo "a $B" # rm', ["keyword echo", 'string "a ', "literal $B", 'string "']],
] as const)("%s: %s", (language, text, expected) =>
  expect(
    highlight(language, text).map(({ style, start, end }) => `${style} ${text.slice(start, end)}`),
  ).toEqual(expected),
);
