import { expect, test } from "vitest";
import { readOperand, readPath, writeOperand, writePath } from "./clause-text";

test.each([
  ["amount ", "$.amount"],
  ["$.amount", "$.amount"],
  ["$", "$"],
  ["items[*].price", "$.items[*].price"],
  ["headers.x-api-key", '$.headers["x-api-key"]'],
  ["$ref", '$["$ref"]'],
])("the argument %j is the path %s", (typed, path) => {
  expect(readPath(typed)).toBe(path);
  expect(readPath(writePath(path))).toBe(path);
});

test.each([
  ["gt", " 100", 100],
  ["eq", "prod ", "prod"],
  ["eq", '"100"', "100"],
  ["eq", "007", "007"],
  ["eq", "true", true],
  ["regex", "100", "100"],
  ["in", 'prod, 5, "a, b",', ["prod", 5, "a, b"]],
  ["in", '["a", "b"]', ["a", "b"]],
  ["command", "git push, true", ["git push", "true"]],
  ["exists", "left over", null],
] as const)("%s reads %j as %j", (op, typed, value) => {
  const read = readOperand(op, typed);
  expect(read).toEqual(value);
  expect(readOperand(op, writeOperand(op, read))).toEqual(value);
});
