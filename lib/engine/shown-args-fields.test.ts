import { expect, test } from "vitest";
import { describeValue } from "@/lib/features/approvals/wording";
import { MAX_FIELDS, showArguments } from "./shown-args";
import { fieldsOf, isCut } from "./shown-args-fields";
import { shorten } from "./shown-args-text";

const FILLER = "lorem ipsum\n".repeat(2000);
const SQL = "DROP TABLE customers";
const clause = (path, op, value, more = {}) => ({ path, op, value, result: "true" as const, ...more });
const many = (count: number, value: unknown = 1, prefix = "f") =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${prefix}${n}`, value]));
const lines = (shown) => fieldsOf(shown).map((field) => `${field.path} = ${describeValue(field)}`);
const matchedText = (shown) =>
  fieldsOf(shown).flatMap(({ parts }) => parts.flatMap((part) => (part.matched ? part.text : [])));

test.each([
  ["one long field", { body: FILLER }, ["$"]],
  ["many long fields", many(100, FILLER), ["$"]],
  ["many long fields, each an entry", many(40, FILLER), ["$.*"]],
  ["a list of thousands", { rows: Array(50_000).fill({ a: 1 }) }, ["$"]],
  ["thousands at an earlier path", { rows: Array(5000).fill(1) }, ["$.rows[*]", "$.sql"]],
  [
    "deep nesting",
    {
      deep: Array(60)
        .fill(0)
        .reduce((inner) => ({ inner, n: 1 }), FILLER),
    },
    ["$"],
  ],
  ["a long name", { [FILLER]: 1 }, ["$"]],
])("%s does not hide the field after it", (_, before, paths) => {
  const shown = showArguments({ ...before, sql: SQL }, paths);
  expect(lines(shown)).toContain(`$.sql = "${SQL}"`);
  expect(isCut(shown)).toBe(true);
  expect(JSON.stringify(shown).length).toBeLessThan(700_000);
});

test.each(["$", "$.*"])(
  "among thousands of fields, %s keeps the one that matched and says that others are left out",
  (path) => {
    const args = { ...many(4000), sql: SQL, ...many(4000, 1, "g") };
    const shown = showArguments(args, [path], [clause("$.sql", "contains", "DROP")]);
    expect(lines(shown)).toContain(`$.sql = "${SQL}"`);
    expect(lines(shown).join("\n")).toMatch(/\[cut short: (7,502|more) fields\]/);
    expect(fieldsOf(shown).length).toBeLessThanOrEqual(MAX_FIELDS);
  },
);

test.each([
  [clause("$.script", "contains", "RM -RF", { ignore_case: true }), "rm -rf"],
  [clause("$.script", "regex", "rm\\s+-\\w+ x"), "rm -rf x"],
  [clause("$.script", "command", ["git push", "rm -rf"]), "rm -rf"],
  [clause("$.script", "command", "rm -r -f"), "rm"],
  [clause("$.*", "contains", "rm -rf"), "rm -rf"],
])("a long value keeps its start, its end and what %j matched", (matching, found) => {
  for (const filler of [FILLER, FILLER.slice(0, 2400)]) {
    const shown = showArguments({ script: `first\n${filler}rm -rf x\n${filler}last` }, ["$"], [matching]);
    expect(matchedText(shown)).toEqual([found]);
    expect(isCut(shown)).toBe(filler === FILLER);
    const [field] = fieldsOf(shown);
    const folded = describeValue({ ...field, parts: shorten(field.parts, 400, 4) });
    expect(folded).toMatch(/^"first.*rm -rf x.*last"$/);
    expect(folded.length).toBeLessThan(600);
  }
});

test("every character is either kept or counted, and none is split", () => {
  const text = "🐋".repeat(20_001);
  const [{ parts }] = fieldsOf(showArguments({ text, n: 1 }, ["$"]));
  expect(parts.reduce((sum, part) => sum + (part.left_out ?? part.text.length), 0)).toBe(text.length);
  expect(parts.every((part) => part.text?.isWellFormed() ?? true)).toBe(true);
});

test.each([["$"], ["$.*"]])("the fields of a cut call are masked under %s", (path) => {
  const args = { ...many(30, FILLER), password: "hunter2", note: `${FILLER} sk-${"a1".repeat(20)}` };
  const shown = showArguments(args, [path], [clause("$.note", "has_secret", null)]);
  expect(JSON.stringify(shown)).not.toMatch(/hunter2|a1a1/);
  expect(matchedText(shown)).toEqual([expect.stringContaining("[redacted:")]);
});

test("a clause on an argument that is not shown adds nothing", () => {
  const shown = showArguments(
    { body: FILLER, hidden: SQL },
    ["$.body"],
    [clause("$.hidden", "contains", "DROP")],
  );
  expect(JSON.stringify(shown)).not.toMatch(/hidden|DROP/);
});

test("what an earlier version stored is still shown, and its cut is still marked", () => {
  const stored = [
    { path: "$", json: '{"id":9007199254740993}', masked: false, truncated: false },
    { path: "$.body", json: '"lorem', masked: false, truncated: true },
  ];
  expect(lines(stored)).toEqual(["$.id = 9007199254740993", '$.body = "lorem [cut short: more characters]']);
  expect(isCut(stored)).toBe(true);
});
