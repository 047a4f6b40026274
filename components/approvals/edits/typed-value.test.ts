import { expect, test } from "vitest";
import { stringifyJson } from "@/lib/base/json/write";
import { readTyped } from "./typed-value";

function read(text, original) {
  const reading = readTyped(text, original);
  return "problem" in reading ? reading.problem : stringifyJson(reading.value);
}

test.each([
  [" 50 ", "50"],
  ["+50.", "50"],
  ["−0,5", "-0.5"],
  [".5", "0.5"],
  ["12,50", "12.5"],
  ["0.125", "0.125"],
  ["1234.567", "1234.567"],
  ["1.2340", "1.234"],
  ["1,234.50", "1234.5"],
  ["1.234,50", "1234.5"],
  ["1\u202f234,5", "1234.5"],
  ["1’234.50", "1234.5"],
  ["1,234,567", "1234567"],
  ["1.234.567", "1234567"],
  ["12,34,567.5", "1234567.5"],
  ["５０", "50"],
  ["9 007 199 254 740 993", "9007199254740993"],
])("the amount %j is %s", (text, value) => expect(read(text, 7)).toBe(value));

test.each([
  ["1,234", "Write 1234 or 1.2340"],
  ["-1.234", "Write -1234 or -1.2340"],
  ...["$50", "50 EUR", "5k", "10%"].map((text) => [text, "same unit"]),
  ...["", "-", "--5", "5 0", "5²", "1,2,3", "1,234,5", "1.234.5", "1,234.567,8", "NaN"].map((text) => [
    text,
    "Write a number",
  ]),
])("the amount %j is refused", (text, problem) => expect(read(text, 7)).toContain(problem));

test.each([
  ["1.234", 1.234, "1.234"],
  ["false", true, "false"],
  [" 50 ", "500", '"50"'],
  ["1.250,00", "500.00", '"1250.00"'],
  ["1,250", "500.00", "This can be read in two ways. Write 1250 or 1.2500."],
  ["$50", "500.00", "Write only the number, in the same unit as the original."],
  ["1,250", "a note", '"1,250"'],
  ["a\nc\n", "a\r\nb\r\n", '"a\\r\\nc\\r\\n"'],
  ['"a\\rc"', "a\rb", '"a\\rc"'],
  [" a@example.com \n\nb@example.com\n", ["x@example.com"], '["a@example.com","b@example.com"]'],
  ['[1, "2"]', [1], "This must keep [1] as a number."],
  ["[]", { n: 1 }, "This must stay an object."],
  ['{"n": "2"}', { n: 1 }, "This must keep n as a number."],
  ['[{"n": 2}, {"n": "3"}]', [{ n: 1 }], "This must keep [1].n as a number."],
  ['[{"n": null, "m": 1}, {"n": 2}]', [{ n: 1, m: null }, { n: null }], '[{"n":null,"m":1},{"n":2}]'],
  ["https://example.com/b\n", `https://example.com/${"a".repeat(40)}`, '"https://example.com/b"'],
  ["é".repeat(9000), "short", "This is too long: a value may have up to 16 KiB."],
])("other value %#", (text, original, value) => expect(read(text, original)).toBe(value));
