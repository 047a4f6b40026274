import { expect, test } from "vitest";
import { parseBody } from "./body";

const nested = (depth: number) => `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`;

test.each([
  ["a repeated key", '{"connection":"prod","connection":"dev"}', "repeated"],
  ["cut-off text", '{"tool_name":', "JSON"],
  ["Latin-1", Buffer.from('{"tool_name":"a\xff"}', "latin1"), "UTF-8"],
  ["65 levels", nested(65), "64"],
  ["100,000 levels", nested(100_000), "64"],
])("refuses %s", (_name, body, cause) => {
  expect(() => parseBody(Buffer.from(body))).toThrow(
    expect.objectContaining({ status: 400, message: expect.stringContaining(cause) }),
  );
});

test.each([
  ["no body", "", {}],
  ["a byte order mark", '\uFEFF{"a":1}', { a: 1 }],
  ["64 levels", nested(64), JSON.parse(nested(64))],
])("takes %s", (_name, body, value) => {
  expect(parseBody(Buffer.from(body))).toEqual(value);
});
