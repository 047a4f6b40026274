import { expect, test } from "vitest";
import { parseJson, parseRecord } from "./parse";
import { countValues, hasTooManyValues, TooManyValues, ValueLimit } from "./value-limit";

const list = (values: number) => `[${"0,".repeat(values - 2)}0]`;

test.each([
  ["0", 1],
  ["[ ]", 1],
  ['{"a":{},"b":[[1],2]}', 6],
  ['["[,{", "\\",", "\\\\", 1]', 5],
  ['["cut, off', 2],
  ['{"a":"b","c":{"d":"e","f":[]},"g":"h"}', 6],
])("%s has %i values", (text, count) => expect(countValues(text, Infinity)).toBe(count));

test("the limit is 250,000", () => {
  expect([250_000, 250_001].map(list).map(hasTooManyValues)).toEqual([false, true]);
});

test("texts that share a limit are added up", () => {
  const limit = new ValueLimit();
  limit.count(list(200_000));
  limit.count(list(50_000));
  expect(() => limit.count("0")).toThrow(TooManyValues);
});

test("stored records have no limit", () => {
  expect(parseJson(list(250_002))).toHaveLength(250_001);
  expect(parseRecord(list(250_002))).toHaveLength(250_001);
});
