import { expect, test } from "vitest";
import { stringifyJson } from "@/lib/base/json/write";
import { readEdits } from "./read-edits";

test.each([
  [["$.amount=50", " $.id = 9007199254740993"], '{"$.amount":50,"$.id":9007199254740993}'],
  [["$.sql=SET a=1"], '{"$.sql":"SET a=1"}'],
  [["$.a = Yes", "$.b=  indented"], '{"$.a":"Yes","$.b":"  indented"}'],
  [['$.order="50"'], '{"$.order":"50"}'],
  [["$['a=b']="], `{"$['a=b']":""}`],
])("%j is read as %s", (flags, json) => {
  expect(stringifyJson(readEdits(flags))).toBe(json);
});

test.each([
  [["amount=50"], "takes a path"],
  [["$.amount"], "takes a path"],
  [["$.a=1", "$.a=2"], "twice"],
])("%j is refused", (flags, message) => {
  expect(() => readEdits(flags)).toThrow(message);
});
