import { expect, test } from "vitest";
import { parseJson } from "@/lib/base/json/parse";
import { withEdits } from "./edited";

const DAY = new Date("2030-01-02T00:00:00Z");
const edit = (own, json) => withEdits({ value: own }, parseJson(`{"value":${json}}`)).value;

test.each([
  [250, "49.5", 49.5],
  [250n, "50", 50n],
  [250n, "9007199254740993", 9007199254740993n],
  [250n, "-1.5e30", -15n * 10n ** 29n],
  [DAY, '"2030-01-02T00:00:00.000Z"', DAY],
  [DAY, '"2030-03-04"', new Date("2030-03-04T00:00:00Z")],
  [DAY, '"2030-03-04T10:00+02:00"', new Date("2030-03-04T08:00:00Z")],
  ["a", '"2030-03-04"', "2030-03-04"],
  [[1n], "[2,3]", [2n, 3n]],
  [[], "[2]", [2]],
  [{ id: 1n, to: "a" }, '{"id":1,"to":"b"}', { id: 1n, to: "b" }],
])("%o edited to %s becomes %o", (own, json, expected) => {
  expect(edit(own, json)).toEqual(expected);
});

test.each([
  [250n, "49.5", "$.value must be a whole number"],
  [250n, "1e-9", "whole number"],
  [250n, "1e99999999", "whole number"],
  [250, "9007199254740993", "more digits"],
  [[DAY], '["tomorrow"]', "$.value[0] must be an ISO date"],
  [DAY, '"2030-02-30"', "ISO date"],
  [DAY, '"2030-03-04T25:00Z"', "ISO date"],
  [DAY, '"2030-03-04T10:00"', "with its zone"],
])("%o cannot be edited to %s", (own, json, problem) => {
  expect(() => edit(own, json)).toThrow(problem);
});

test("arguments that were JSON text stay text, with every digit", () => {
  expect(withEdits('{"id":1}', parseJson('{"id":9007199254740993}'))).toBe('{"id":9007199254740993}');
});
