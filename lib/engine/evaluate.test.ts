import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hasPublicData, publicData } from "@/e2e/support/public-data";
import { parseJson } from "@/lib/base/json/parse";
import { readArguments } from "./arguments";
import { compile } from "./compile";
import { evaluate } from "./evaluate";
import { compileGlob } from "./glob";

const HOLD = "pending_approval";
const when = (verdict, path, op, value, more = {}) => ({
  verdict,
  args_match: { clauses: [{ path, op, value }] },
  ...more,
});
const policyOf = (definitions, more = {}) =>
  compile({
    id: 7,
    name: "Production",
    default_verdict: "audit",
    show_args: [],
    rules: definitions.map((definition, index) => ({ id: index + 1, definition })),
    ...more,
  });
const callOf = (args, more = {}) => ({
  toolName: "db.write",
  skillName: null,
  stage: "mcp",
  args: readArguments(args),
  ...more,
});

const prodWrites = when(HOLD, "$.connection", "eq", "prod", {
  label: "hold prod db writes",
  tool_name_glob: "db.write",
});
const large = when(HOLD, "$.amount", "gt", 100);
const broken = when("allow", "$.x", "regex", "(", { tool_name_glob: "db.*" });
const twoClauses = {
  verdict: "deny",
  args_match: { clauses: [...large.args_match.clauses, ...prodWrites.args_match.clauses] },
};

test.each([
  [
    "no match falls to the default",
    [prodWrites],
    { connection: "dev" },
    "audit",
    "default_verdict",
    undefined,
  ],
  ["a number sent as text", [large], { amount: "5000" }, HOLD, "rule_matched", 1],
  ["a number with a separator", [large], { amount: "5,000" }, HOLD, "cannot_tell", 1],
  ["a number in an array", [large], { amount: [5000] }, HOLD, "cannot_tell", 1],
  ["cut-off JSON", [when("deny", "$.path", "contains", ".env")], '{"path":".env', "deny", "cannot_tell", 1],
  ["arguments sent as JSON text", [prodWrites], ' {"connection":"prod"}', HOLD, "rule_matched", 1],
  [
    "arguments that name another tool",
    [prodWrites],
    { tool_name: "docs.read", connection: "prod" },
    HOLD,
    "rule_matched",
    1,
  ],
  [
    "doubt never fires an allow",
    [when("allow", "$.amount", "lt", 5)],
    { amount: "?" },
    "audit",
    "default_verdict",
    undefined,
  ],
  [
    "one false clause outweighs doubt",
    [twoClauses],
    { amount: "?", connection: "dev" },
    "audit",
    "default_verdict",
    undefined,
  ],
  ["a sure hold ends evaluation", [large, { verdict: "deny" }], { amount: 500 }, HOLD, "rule_matched", 1],
  [
    "a doubtful hold still meets a later deny",
    [large, { verdict: "deny" }],
    { amount: "?" },
    "deny",
    "rule_matched",
    2,
  ],
  [
    "a later allow lifts no doubtful hold",
    [large, { verdict: "allow" }, { verdict: "deny" }],
    { amount: "?" },
    HOLD,
    "cannot_tell",
    1,
  ],
  [
    "priority comes before id",
    [{ verdict: "deny" }, { verdict: "allow", priority: 99 }],
    {},
    "allow",
    "rule_matched",
    2,
  ],
  [
    "id breaks a tie between a name and a glob",
    [{ verdict: "deny", tool_name_glob: "db.write" }, { verdict: "allow" }],
    {},
    "deny",
    "rule_matched",
    1,
  ],
  [
    "a disabled rule is passed over",
    [
      { verdict: "deny", enabled: false },
      { ...broken, enabled: false },
    ],
    {},
    "audit",
    "default_verdict",
    undefined,
  ],
  ["a broken rule denies", [broken], {}, "deny", "broken_rule", 1],
  [
    "a broken rule keeps to its glob",
    [{ ...broken, tool_name_glob: "fs.*" }],
    {},
    "audit",
    "default_verdict",
    undefined,
  ],
  ["an unreadable rule denies first", [{ verdict: "allow" }, null], {}, "deny", "broken_rule", 2],
])("%s", (_name, rules, args, verdict, reasonCode, ruleId) => {
  const judgement = evaluate(policyOf(rules), callOf(args));
  expect([judgement.verdict, judgement.reasonCode, judgement.rule?.id]).toEqual([
    verdict,
    reasonCode,
    ruleId,
  ]);
});

test.each([
  [{ stage: "response" }, {}, "audit"],
  [{ stage: "response" }, { stage: "response" }, "deny"],
  [{ skill_name_glob: "community.*" }, {}, "audit"],
  [{ skill_name_glob: "community.*" }, { skillName: "community.pdf" }, "deny"],
])("a deny limited to %j answers a call with %j by %s", (limit, call, verdict) => {
  expect(evaluate(policyOf([{ verdict: "deny", ...limit }]), callOf({}, call)).verdict).toBe(verdict);
});

test.each([
  ["", "x", true],
  ["db.write", "DB.write", false],
  ["db.write", "db.write2", false],
  ["db.*", "db.a.b", true],
  ["db.*", "dbx", false],
  ["*.exec", "exec", true],
  ["*.exec", "shell.exec", true],
  ["*.exec", "myexec", false],
  ["*.*", "exec", false],
  ["ab*ba", "aba", false],
  ["*b*b", "ab", false],
  ["*delete*", "bulk_delete_all", true],
  ["a?[b]", "a?[b]", true],
  [`${"*a".repeat(40)}*b*`, "a".repeat(255), false],
])("the glob %j on %j is %s", (glob, name, expected) => {
  expect(compileGlob(glob)(name)).toBe(expected);
});

describe("holds", () => {
  test("say why, in the rule's words", () => {
    const { hold, clauses } = evaluate(policyOf([prodWrites]), callOf({ connection: "prod" }));
    expect(hold.heldBecause).toBe(
      'Held because policy "Production", rule "hold prod db writes" matched: $.connection is "prod"',
    );
    expect(hold.demands).toEqual([]);
    expect(clauses).toEqual([{ path: "$.connection", op: "eq", value: "prod", result: "true" }]);
  });

  test("say what could not be read", () => {
    const { hold } = evaluate(policyOf([large]), callOf({ amount: [1] }));
    expect(hold.heldBecause).toContain(
      "cannot tell whether $.amount is greater than 100 (the value is an array)",
    );
  });

  test("carry the terms of every hold that fired", () => {
    const first = {
      ...large,
      show_args: ["$.amount"],
      timeout_seconds: 600,
      use_seconds: 5,
      forbid_self_review: true,
    };
    const second = { verdict: HOLD, timeout_seconds: 60, approvals_required: 2, notes: "Ask finance." };
    const policy = policyOf([first, second], { show_args: ["$.to"] });
    expect(evaluate(policy, callOf({ amount: "?" })).hold).toMatchObject({
      notes: "Ask finance.",
      showArgs: ["$.amount", "$.to"],
      timeoutSeconds: 60,
      useSeconds: 5,
      demands: [{ forbid_self_review: true }, { approvals_required: 2 }],
    });
    expect(evaluate(policy, callOf({ amount: 500 })).hold.demands).toHaveLength(1);
  });

  test("by default show what the policy asks", () => {
    const policy = policyOf([], { default_verdict: HOLD, show_args: ["$"] });
    expect(evaluate(policy, callOf({}))).toMatchObject({
      verdict: HOLD,
      rule: null,
      hold: { showArgs: ["$"] },
    });
  });

  test("in doubt yield to a default deny", () => {
    expect(evaluate(policyOf([large], { default_verdict: "deny" }), callOf({ amount: "?" })).verdict).toBe(
      "deny",
    );
  });
});

test("no policy audits, and an unknown default denies", () => {
  expect(evaluate(null, callOf({}))).toMatchObject({ verdict: "audit", reasonCode: "no_policy" });
  expect(evaluate(policyOf([], { default_verdict: "maybe" }), callOf({})).verdict).toBe("deny");
});

test("an error denies and is not quoted", () => {
  const args = Object.defineProperty({}, "amount", { get: () => expect.fail("MARKER") });
  const judgement = evaluate(policyOf([large]), callOf(args));
  expect(judgement).toMatchObject({ verdict: "deny", reasonCode: "broken_rule" });
  expect(JSON.stringify(judgement)).not.toContain("MARKER");
});

test("no judgement quotes an argument's value or name", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constant("a MARKER"),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom("x", "MARKER"), tie("value")),
    ),
  }));
  const operands = [
    ["eq", "b"],
    ["in", [1]],
    ["contains", "a"],
    ["regex", "a.*"],
    ["gt", 1],
    ["exists", null],
    ["cidr_match", "::/0"],
  ];
  const property = fc.property(
    value,
    fc.constantFrom("$", "$.x", "$..*"),
    fc.constantFrom(...operands),
    (args, path, [op, operand]) => {
      const judgement = evaluate(policyOf([when(HOLD, path, op, operand)]), callOf(args));
      expect(judgement.reasonCode).not.toBe("broken_rule");
      expect(JSON.stringify(judgement)).not.toContain("MARKER");
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("arguments default to an object, other text stays text, and ambiguous JSON is refused", () => {
  expect([undefined, null, "[1]", ""].map(readArguments)).toEqual([{}, {}, "[1]", ""]);
  expect(() => readArguments('{"a":1,"a":2}')).toThrow("a key is repeated");
});

test.skipIf(!hasPublicData)(
  "verdicts on the benchmark calls match a check written without the engine",
  () => {
    const policy = policyOf([
      { verdict: "deny", tool_name_glob: "cancel_*" },
      when(HOLD, "$.payment_method_id", "regex", "^credit_"),
    ]);
    const counts = { deny: 0, [HOLD]: 0, audit: 0 };
    for (const line of readFileSync(publicData("toolcalls.jsonl"), "utf8").trim().split("\n")) {
      const { tool_name: toolName, arguments: args } = parseJson(line);
      const otherwise = args.payment_method_id?.startsWith("credit_") ? HOLD : "audit";
      const { verdict } = evaluate(policy, callOf(args, { toolName }));
      expect(verdict).toBe(toolName.startsWith("cancel_") ? "deny" : otherwise);
      counts[verdict]++;
    }
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(10);
  },
);
