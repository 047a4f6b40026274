import { describe, expect, test } from "vitest";
import type { JsonObject, JsonValue } from "@/lib/base/json/value";
import { compileRule } from "./compile";
import { effectiveIndex } from "./placement";
import { ruleSchema } from "./rule-schema";
import { ruleWarnings } from "./warnings";

type When = [path: string, op: string, value: JsonValue];
const rule =
  (verdict: string, more: JsonObject = {}) =>
  (glob: string, ...clauses: When[]): JsonObject => ({
    verdict,
    tool_name_glob: glob,
    args_match: { clauses: clauses.map(([path, op, value]) => ({ path: `$.${path}`, op, value })) },
    ...more,
  });
const [allow, hold, deny] = [rule("allow"), rule("pending_approval"), rule("deny")];
const holdForTwo = rule("pending_approval", { approvals_required: 2 });
const cap = rule("cap_cost", { cap_cost_cents: 100 });
const sanitize = rule("sanitize", { sanitize: { presets: ["email"] } });
const runs = (command: string): When => ["command", "command", command];
const numbered = (rules: JsonObject[]) =>
  rules.map((fields, id) => ({ id, definition: ruleSchema.parse(fields) }));

// prettier-ignore
test.each<[string, JsonObject[], JsonObject, number]>([
  ["a rule that meets no other goes last", [hold("db.*"), allow("web.*")], deny("mail.send"), 2],
  ["a cap goes first", [deny("x"), allow("search")], cap("*"), 0],
  ["a deny goes above a narrower hold", [deny("x"), hold("pay.refund")], deny("pay.*"), 1],
  ["a hold goes above an allow that would take its calls", [allow("web.*"), allow("db.*")], hold("db.write"), 1],
  ["a hold with demands goes above a plain one", [hold("payment*")], holdForTwo("payments.refund"), 0],
  ["a wide hold stays below a deny", [allow("a"), deny("db.drop"), allow("db.read")], hold("*"), 2],
  ["a wide hold stays below one that asks for more", [holdForTwo("pay", ["amount", "gt", 1000])], hold("pay", ["amount", "gt", 100]), 1],
  ["an exception goes above its hold", [hold("db.*"), hold("payment*")], allow("payments.refund", ["amount", "lt", 10]), 1],
  ["an exception by another argument does too", [hold("db.write", ["connection", "eq", "prod"])], allow("db.write", ["table", "eq", "logs"]), 0],
  ["an exception goes above its deny, and no further", [deny("sh", runs("dd")), deny("sh", runs("rm -r"))], allow("sh", runs("rm -r build")), 1],
  ["an allow that is no exception stays below", [deny("sh", runs("rm")), hold("sh", runs("git push"))], allow("sh", runs("git")), 2],
  ["a wide allow stays below the holds that it would lift", [hold("db.write"), hold("*.drop")], allow("db.*"), 2],
  ["an allow stays below a cap", [cap("*"), hold("db.*")], allow("db.read"), 1],
  ["a sanitize stays below a hold and above an allow", [hold("mail.send"), allow("mail.*")], sanitize("mail.*"), 1],
  ["a rule that is off does not count", [{ ...allow("*"), enabled: false }], deny("x"), 1],
])("%s", (_name, rules, added, index) => {
  expect(effectiveIndex(numbered(rules).map(compileRule), ruleSchema.parse(added))).toBe(index);
});

describe("warnings", () => {
  // prettier-ignore
  test.each<[string, JsonObject[], boolean]>([
    ["below an allow", [allow("search"), cap("*")], true],
    ["below a sanitize whose glob meets its own", [sanitize("mail.*"), cap("*.send")], true],
    ["below an allow for other tools", [allow("web.*"), cap("db.*")], false],
    ["below a hold, whose claim meets it", [hold("*"), cap("*")], false],
    ["above an allow", [cap("*"), allow("search")], false],
  ])("a cap %s", (_name, rules, skipped) => {
    expect(ruleWarnings(numbered(rules), []).map(({ kind }) => kind)).toEqual(skipped ? ["cap_skipped"] : []);
  });

  test("only a glob that the user spelled is doubted", () => {
    const warnings = ruleWarnings(
      numbered([hold("*.refund"), hold("db.wirte")]),
      ["db.write"],
      new Set(["*.refund"]),
    );
    expect(warnings).toMatchObject([{ rule_id: 1, kind: "no_tool_seen" }]);
  });
});
