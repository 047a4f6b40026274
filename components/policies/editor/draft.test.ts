import { expect, test } from "vitest";
import type { Clause } from "@/lib/engine/clause-schema";
import { BLANK_RULE, checkForm, valuesOf, type RuleValues } from "./draft";

const when = (clause: Clause): Partial<RuleValues> => ({ args_match: { clauses: [clause] } });

test.each<[Partial<RuleValues>, string, string]>([
  [when({ path: "", op: "eq", value: null }), "condition[0]", "name an argument"],
  [when({ path: "$.a", op: "eq", value: null }), "condition[0]", "give a value"],
  [
    when({ path: "$.a", op: "gt", value: "x" }),
    "condition[0]",
    "this test needs a number, such as 100 or 19.99",
  ],
  [{ reviewers: ["a@example.com", "bob"] }, "reviewers[1]", "“bob” is not an email address"],
  [{ approvals_required: 21 }, "approvals_required", "must be at most 20"],
])("a fault in %j is put beside %s", (change, field, message) => {
  expect(checkForm({ ...valuesOf(BLANK_RULE), ...change }).issues[0]).toMatchObject({ field, message });
});
