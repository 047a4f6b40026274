import { expect, test } from "vitest";
import { parseJson } from "@/lib/base/json/parse";
import { MAX_TOTAL_BYTES, MAX_VALUE_BYTES, MAX_VALUES, showArguments } from "./shown-args";

const KEY = `sk-${"a1".repeat(20)}`;
const plain = (path, json) => ({ path, json, masked: false, truncated: false });

test("shows each selected value once, with its exact digits", () => {
  const args = parseJson('{"sql":"A\\u0000","items":[9007199254740993,null],"other":1}');
  expect(showArguments(args, ["$['sql']", "$.items[*]", "$.sql", "$.absent"])).toEqual([
    plain("$.sql", '"A\\u0000"'),
    plain("$.items[0]", "9007199254740993"),
    plain("$.items[1]", "null"),
  ]);
});

test("text is shown whole under $, but only when the rule shows something", () => {
  expect(showArguments("rm -r", ["$.a", "$.b"])).toEqual([plain("$", '"rm -r"')]);
  expect(showArguments("rm -r", [])).toEqual([]);
});

test.each(["$", "$.db", "$.db.password", "$.db.password[0]", "$..*"])("%s reveals no credential", (path) => {
  const shown = showArguments({ db: { password: ["hunter2"], [KEY]: 1 } }, [path]);
  expect(JSON.stringify(shown)).not.toMatch(/hunter2|a1a1/);
  expect(shown.every((entry) => entry.masked)).toBe(true);
});

test("masks a credential that straddles the cut", () => {
  const [entry] = showArguments(`${" ".repeat(MAX_VALUE_BYTES - 15)}${KEY}`, ["$"]);
  expect(entry).toMatchObject({ masked: true, truncated: true });
  expect(entry.json).not.toContain("sk-");
});

test("cuts by bytes, between characters", () => {
  const [{ json, truncated }] = showArguments("🐋".repeat(5000), ["$"]);
  expect([Buffer.byteLength(json), json.isWellFormed(), truncated]).toEqual([
    MAX_VALUE_BYTES - 3,
    true,
    true,
  ]);
  expect(showArguments("a".repeat(MAX_VALUE_BYTES - 2), ["$"])[0].truncated).toBe(false);
});

test("marks each path whose values were left out", () => {
  const shown = showArguments({ rows: Array(1000).fill(1), sql: "A" }, ["$.rows[*]", "$.sql"]);
  expect(shown.slice(MAX_VALUES)).toMatchObject([
    { path: "$.rows[*]", truncated: true },
    { path: "$.sql", truncated: true },
  ]);
});

test("keeps to the total size", () => {
  const shown = showArguments(Array(50).fill("a".repeat(15_000)), ["$[*]"]);
  expect(shown.map((entry) => entry.json).join("").length).toBeLessThan(MAX_TOTAL_BYTES);
  expect(shown.at(-1)).toMatchObject({ path: "$[*]", truncated: true });
});
