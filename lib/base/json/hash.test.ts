import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { hasPublicData, publicData } from "@/e2e/support/public-data";
import { hashJson } from "./hash";
import { parseJson } from "./parse";
import { canonicalJson, stringifyJson } from "./write";

const hash = (text) => hashJson(parseJson(text));

describe.skipIf(!hasPublicData)("public vectors", () => {
  const read = (path) => readFileSync(publicData(path), "utf8");

  test.each(["arrays", "french", "structures", "unicode", "values", "weird"])("RFC 8785: %s", (name) => {
    expect(canonicalJson(JSON.parse(read(`jcs/input/${name}.json`)))).toBe(read(`jcs/output/${name}.json`));
  });

  test("2,400 distinct calls survive a round trip and hash apart", () => {
    const hashes = new Set();
    for (const line of read("toolcalls.jsonl").trim().split("\n")) {
      const call = parseJson(line);
      expect(JSON.parse(stringifyJson(call))).toEqual(JSON.parse(line));
      hashes.add(hashJson([call.tool_name, call.arguments]));
    }
    expect(hashes.size).toBe(2400);
  });
});

test("the hash is the SHA-256 of the canonical text", () => {
  expect(hash("{ }")).toBe("44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a");
});

test.each([
  ['{"a":1,"b":2}', '{"b":2.0,"a":1e0}'],
  ["9007199254740993", "9.007199254740993e15"],
  ['"é"', '"\\u00e9"'],
])("%s and %s hash alike", (left, right) => expect(hash(left)).toBe(hash(right)));

test.each([
  ["9007199254740993", "9007199254740992"],
  ["1e400", "1e401"],
  ["1e-400", "0"],
  ['"\\ud800"', '"\\ud801"'],
  ['{"__proto__":1}', "{}"],
])("%s and %s hash apart", (left, right) => expect(hash(left)).not.toBe(hash(right)));
