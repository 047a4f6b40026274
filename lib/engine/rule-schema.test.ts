import { expect, test } from "vitest";
import { z } from "zod";
import { parseJson } from "@/lib/base/json/parse";
import { stringifyJson } from "@/lib/base/json/write";
import { ruleFieldsSchema, ruleSchema } from "./rule-schema";

const matching = (clause) => ({ args_match: { clauses: [{ path: "$.x", op: "eq", value: 1, ...clause }] } });
const parse = (fields) => ruleSchema.safeParse({ verdict: "deny", ...fields });

test("tidies what people type, and leaves its own output as it is", () => {
  const rule = parse({
    tool_name_glob: " db.* ",
    reviewers: [" Reviewer@Example.com", "reviewer@example.com"],
    show_args: ["$.sql\r\n"],
    args_match_json:
      '{"clauses":[{"path":" $.ip","op":"cidr_match","value":"10.0.0.0/8 ","negate":null},{"path":"$.id","op":"eq","value":9007199254740993}]}',
  }).data;
  expect(rule).toMatchObject({
    label: "deny db.*",
    priority: 100,
    enabled: true,
    tool_name_glob: "db.*",
    reviewers: ["reviewer@example.com"],
    show_args: ["$.sql"],
  });
  expect(stringifyJson(rule.args_match)).toBe(
    '{"clauses":[{"path":"$.ip","op":"cidr_match","value":"10.0.0.0/8"},{"path":"$.id","op":"eq","value":9007199254740993}]}',
  );
  expect(stringifyJson(ruleSchema.parse(parseJson(stringifyJson(rule))))).toBe(stringifyJson(rule));
});

test("null means the default in every optional field", () => {
  const nulls = Object.fromEntries(Object.keys(ruleFieldsSchema.shape).map((field) => [field, null]));
  expect(ruleSchema.parse({ ...nulls, verdict: "deny" })).toEqual(ruleSchema.parse({ verdict: "deny" }));
});

test("both forms of the clauses may be sent when they agree", () => {
  expect(parse({ ...matching({}), args_match_json: JSON.stringify(matching({}).args_match) }).success).toBe(
    true,
  );
});

test.each([
  [{ tool_glob: "x" }, "", "tool_glob"],
  [{ stage: "inbound" }, "stage", '"inbound"'],
  [{ verdict: "hold" }, "verdict", '"hold"'],
  [{ label: "a\0" }, "label", "NUL"],
  [{ tool_name_glob: "db\u200b.write" }, "tool_name_glob", "invisible"],
  [{ priority: parseJson("9007199254740993") }, "priority", "number"],
  [{ timeout_seconds: 0 }, "timeout_seconds", "1"],
  [{ show_args: ["sql"] }, "show_args.0", '"sql"'],
  [{ reviewers: ["finance"] }, "reviewers.0", "email"],
  [{ reviewers: ["reviewer@example.com"], approvals_required: 2 }, "approvals_required", "add reviewers"],
  [matching({ op: "like" }), "args_match.clauses.0.op", '"like"'],
  [matching({ negated: true }), "args_match.clauses.0", "negated"],
  [matching({ path: "$.a[" }), "args_match.clauses.0.path", "$.a["],
  [matching({ path: "$[?@.a]" }), "args_match.clauses.0.path", "filter"],
  [matching({ value: undefined }), "args_match.clauses.0.value", "needs a value"],
  [matching({ value: [{ "\0": 1 }] }), "args_match.clauses.0.value", "NUL"],
  [matching({ op: "regex", value: "(?=a)" }), "args_match.clauses.0.value", "(?=a)"],
  [matching({ op: "cidr_match", value: "10.0.0.0/33" }), "args_match.clauses.0.value", "10.0.0.0/33"],
  [matching({ op: "gt", value: "1,000" }), "args_match.clauses.0.value", "number"],
  [matching({ op: "in", value: [] }), "args_match.clauses.0.value", "list"],
  [matching({ op: "exists", value: false }), "args_match.clauses.0.value", "negate"],
  [{ args_match_json: "{" }, "args_match_json", "line 1"],
  [{ args_match_json: '{"clauses":[{"path":"$","op":"like"}]}' }, "args_match_json.clauses.0.op", '"like"'],
  [{ ...matching({}), args_match_json: '{"clauses":[]}' }, "args_match_json", "differs"],
])("refuses %j at %j", (fields, path, words) => {
  const [issue] = parse(fields).error.issues;
  expect(issue.path.join(".")).toBe(path);
  expect(issue.message).toContain(words);
});

test("the fields describe themselves as JSON Schema, and a partial update gains no defaults", () => {
  expect(z.toJSONSchema(ruleFieldsSchema, { io: "input" })).toMatchObject({
    required: ["verdict"],
    additionalProperties: false,
  });
  expect(ruleFieldsSchema.partial().parse({ label: "x" })).toEqual({ label: "x" });
});
