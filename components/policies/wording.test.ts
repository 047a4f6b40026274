import { expect, test } from "vitest";
import type { JsonValue } from "@/lib/base/json/value";
import { withToolsJoined } from "./readable-changes";
import { valueInWords } from "./wording";

const SQL = { path: "$.q", op: "sql", value: ["schema"], dialect: "mysql" };
const PROD = { on: "call", path: "$.context.env", op: "eq", value: "prod" };

test.each<[string, JsonValue, string]>([
  ["tools", ["a", "b*"], "a, b* (ignoring case)"],
  ["tools", null, "any"],
  ["limit", null, "none"],
  [
    "escalation",
    [
      { after_seconds: 900, group: "leads" },
      { after_seconds: 3600, group: "on call" },
    ],
    "to leads after 15 minutes, to on call after 1 hour",
  ],
  [
    "limit",
    { sum: "$.amount", per: ["$.customer"], window_seconds: 86_400, above: 500 },
    "the total of $.amount for each $.customer would pass 500 in 24 h",
  ],
  [
    "schedule",
    { days: ["sat", "sun"], from: "09:00", to: "17:00", time_zone: "UTC", outside: true },
    "outside Saturday and Sunday, 09:00 to 17:00 (UTC)",
  ],
  [
    "after",
    [{ tools: ["a", "b"] }, { tools: ["c"], args_match: { clauses: [PROD] } }],
    `a call to a or b, and a call to c when the call's $.context.env is "prod"`,
  ],
  [
    "args_match",
    { clauses: [{ any: [SQL, PROD] }] },
    `$.q is SQL that changes the schema (MySQL) or the call's $.context.env is "prod"`,
  ],
])("a change of %s to %j reads as words", (field, value, words) => {
  expect(valueInWords(field, value)).toBe(words);
});

test("a glob that gives way to a list is one change", () => {
  expect(withToolsJoined({ tool_name_glob: "a", tools: null })).toEqual({ tools: "a" });
  expect(withToolsJoined({ tool_name_glob: "", tools: ["a", "b"] })).toEqual({ tools: ["a", "b"] });
});
