import { expect, test } from "vitest";
import type { Clause } from "@/lib/engine/clause-schema";
import type { ClauseTree } from "@/lib/engine/clause-tree";
import { ruleSchema } from "@/lib/engine/rule-schema";
import { writeJson } from "../json-text";
import { BLANK_RULE, checkForm, checkJson, fieldsOf, updateOf, valuesOf, type RuleValues } from "./draft";
import { describeIssue } from "./issue-wording";

const when = (tree: ClauseTree): Partial<RuleValues> => ({ args_match: { clauses: [tree] } });
const IS_ONE: Clause = { path: "$.a", op: "eq", value: 1 };
const UNVALUED: Clause = { ...IS_ONE, value: null };
const LIMIT = { sum: "$.amount", per: ["$.customer", "key"], window_seconds: 90, above: 0.5 };
const SCHEDULE = { days: ["mon" as const], from: "22:00", to: "00:00", time_zone: "UTC", outside: true };
const APPROVERS = { approvals_required: 2, reviewers: ["a@example.com", "b@example.com"] };

test.each<[Partial<RuleValues>, string, string]>([
  [when({ ...UNVALUED, path: "" }), "args_match.clauses[0].path", "Condition 1: name an argument."],
  [when(UNVALUED), "args_match.clauses[0].value", "Condition 1: give a value."],
  [
    when({ path: "$.a", op: "gt", value: "x" }),
    "args_match.clauses[0].value",
    "Condition 1: this test needs a number, such as 100 or 19.99.",
  ],
  [
    when({ any: [IS_ONE, { all: [{ ...UNVALUED, op: "sql" }] }] }),
    "args_match.clauses[0].any[1].all[0].value",
    "Condition 1.2.1: tick at least one kind of SQL.",
  ],
  [
    when({ any: [{ all: [{ any: [{ all: [IS_ONE] }] }] }] }),
    "args_match.clauses[0].any[0].all[0].any[0]",
    "Condition 1.1.1.1: groups may be at most 3 deep.",
  ],
  [
    { limit: { ...LIMIT, above: null } },
    "limit.above",
    "Limit: give the most that may be let through, as a number without commas.",
  ],
  [{ limit: { ...LIMIT, sum: "" } }, "limit.sum", "Limit: name the argument to add up."],
  [{ limit: { ...LIMIT, window_seconds: 1e7 } }, "limit.window_seconds", "Limit: must be at most 90 days."],
  [
    { limit: LIMIT, verdict: "allow" },
    "limit",
    "Limit: this works only on a rule that stops calls. Remove it, or choose Hold or Deny.",
  ],
  [
    { schedule: { ...SCHEDULE, time_zone: "Mars/Olympus" } },
    "schedule.time_zone",
    'Schedule: unknown time zone "Mars/Olympus": use a name such as "Europe/Berlin" or "UTC".',
  ],
  [{ schedule: { ...SCHEDULE, days: [] } }, "schedule.days", "Schedule: choose at least one day."],
  [
    { after: [{ tools: ["web.*"], args_match: { clauses: [UNVALUED] } }] },
    "after[0].args_match.clauses[0].value",
    "Earlier call 1, condition 1: give a value.",
  ],
  [
    { after: [{ tools: [""] }] },
    "after[0].tools",
    "Earlier call 1: name at least one tool, or write * for any.",
  ],
  [{ reviewers: ["a@example.com", "bob"] }, "reviewers[1]", "Reviewers: “bob” is not an email address."],
  [
    { escalation: [{ after_seconds: null, group: "leads" }] },
    "escalation[0].after_seconds",
    "Escalation 1: give the time to wait.",
  ],
  [
    { escalation: [{ after_seconds: 1e7, group: "leads" }] },
    "escalation[0].after_seconds",
    "Escalation 1: must be at most 30 days.",
  ],
  [{ approvals_required: 21 }, "approvals_required", "Approvals needed: must be at most 20."],
])("a fault in %j is put beside %s", (change, field, sentence) => {
  const { issues } = checkForm({ ...valuesOf(BLANK_RULE), ...change });
  expect(issues.map((issue) => [issue.field, describeIssue(issue)])[0]).toEqual([field, sentence]);
});

test.each<object>([
  {},
  { tool_name_glob: "Pay*" },
  { tools: ["Pay"] },
  { reviewer_groups: ["finance"], escalation: [{ after_seconds: 90, group: "leads" }] },
  { verdict: "deny", reviewer_groups: ["finance"] },
  { tools: ["a", "b*"], label: "two" },
  when({ any: [IS_ONE, { all: [{ ...IS_ONE, on: "call", path: "$.context.a", required: true }] }] }),
  when({ path: "$.to", op: "gt", of: "length", value: 3, negate: true }),
  when({ path: "$.sql", op: "sql", value: ["schema", "admin"], dialect: "postgresql" }),
  { verdict: "pending_approval", editable_args: ["$.amount"] },
  { limit: LIMIT, schedule: SCHEDULE, agent_message: "Ask\ntomorrow." },
  { after: [{ tools: ["a", "b"] }, { tools: ["c"], ...when(IS_ONE) }] },
  APPROVERS,
  { ...APPROVERS, verdict: "deny", notes: "Kept.", show_args: ["$.a"], timeout_seconds: 61 },
  { verdict: "allow", allow_grants: true },
])("opening and saving %j changes nothing, in the form or as JSON", (fields) => {
  const stored = ruleSchema.parse({ verdict: "pending_approval", ...fields });
  expect(checkForm(valuesOf(stored)).rule).toStrictEqual(stored);
  expect(checkJson(writeJson(fieldsOf(valuesOf(stored)))).rule).toStrictEqual(stored);
});

test("a hold that is turned into a deny leaves its approvers behind", () => {
  const values = valuesOf(ruleSchema.parse({ verdict: "pending_approval", ...APPROVERS }));
  expect(fieldsOf({ ...values, verdict: "deny" })).toMatchObject({ approvals_required: 1, reviewers: [] });
});

test.each<[string[], boolean, object]>([
  [["a", ""], false, { tool_name_glob: "a" }],
  [["a", "", "b"], false, { tool_name_glob: "", tools: ["a", "b"] }],
  [["a"], true, { tool_name_glob: "", tools: ["a"] }],
])("the boxes %j, of a rule that had a list: %s", (tools, listed, expected) => {
  const { tool_name_glob, tools: list } = fieldsOf({ ...valuesOf(BLANK_RULE), tools, listed });
  expect({ tool_name_glob, tools: list }).toEqual(expected);
});

test("an update clears what was removed, and expects what was absent to be absent still", () => {
  const stored = ruleSchema.parse({ verdict: "deny", limit: LIMIT });
  const { limit, ...without } = stored;
  expect(updateOf(stored, stored)).toBeNull();
  expect(updateOf(stored, without)).toMatchObject({ limit: null, expected: { limit, schedule: null } });
});
