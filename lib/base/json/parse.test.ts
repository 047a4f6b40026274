import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { hasPublicData, publicData } from "@/e2e/support/public-data";
import { parseJson } from "./parse";
import { stringifyJson } from "./write";

const failing = (kind) => expect.objectContaining({ kind, message: expect.not.stringContaining("MARKER") });

test.skipIf(!hasPublicData)(
  "accepts valid JSON texts, except one that repeats a key with another value",
  () => {
    const names = readdirSync(publicData("json-accept"));
    expect(names).toHaveLength(95);
    for (const name of names) {
      const text = readFileSync(publicData(`json-accept/${name}`), "utf8");
      if (name === "y_object_duplicated_key.json") expect(() => parseJson(text)).toThrow(failing("refused"));
      else
        expect(JSON.stringify(JSON.parse(stringifyJson(parseJson(text)))), name).toBe(
          JSON.stringify(JSON.parse(text)),
        );
    }
  },
);

test.each([
  "",
  " ",
  '{"a":"MARKER',
  '{"a":1,}',
  "[1,]",
  "[1 2]",
  "{MARKER:1}",
  "{'a':1}",
  "01",
  "1.",
  "-",
  "+1",
  "NaN",
  "{} {}",
  "/**/1",
  '"\t"',
  '"\n"',
  '"\\x"',
  '"\\u12"',
  "\u00a01",
  "\v1",
])("%j is a syntax error", (text) => expect(() => parseJson(text)).toThrow(failing("syntax")));

test.each([
  ["a repeated key", '{"MARKER":"prod","MARKER":"dev"}'],
  ["a repeated key in another spelling", '[{"a":{},"\\u0061":[]}]'],
  ["a repeated key that differs past a double's digits", '{"a":9007199254740993,"a":9007199254740992}'],
  ["65 levels", `${"[".repeat(65)}${"]".repeat(65)}`],
  ["a million levels", "[".repeat(1_000_000)],
  ["an exponent of 16 digits", "1e1000000000000000"],
])("refuses %s", (_name, text) => expect(() => parseJson(text)).toThrow(failing("refused")));

test.each([
  `${"[".repeat(64)}${"]".repeat(64)}`,
  "[9007199254740993,0.10000000000000000001,1e+400]",
  '{"__proto__":{"admin":true}}',
  '"\\ud800"',
])("%s survives a round trip", (text) => expect(stringifyJson(parseJson(text))).toBe(text));

test("__proto__ changes no prototype", () => {
  expect(Object.getPrototypeOf(parseJson('{"__proto__":{"admin":true}}'))).toBe(Object.prototype);
});
