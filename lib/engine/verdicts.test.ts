import fc from "fast-check";
import { expect, test } from "vitest";
import { hashJson } from "@/lib/base/json/hash";
import { maskText } from "@/lib/base/masking/mask";
import { SANITIZE_PRESETS } from "@/lib/base/masking/sanitize-presets";
import { readArguments } from "./arguments";
import { compile } from "./compile";
import { evaluate } from "./evaluate";
import { ruleSchema } from "./rule-schema";
import { describeRule } from "./sentence";
import { trace } from "./trace";
import { ruleWarnings } from "./warnings";

const HOLD = "pending_approval";
const RANDOM = "aB3dE6gH9J".repeat(4);
const numbered = (rules) =>
  rules.map((rule, index) => ({ id: index + 1, definition: ruleSchema.parse(rule) }));
const policyOf = (rules, more = {}) =>
  compile({ id: 1, name: "P", default_verdict: "audit", show_args: [], rules: numbered(rules), ...more });
const callOf = (args, more = {}) => ({
  toolName: "a.x",
  skillName: "pdf",
  stage: "mcp",
  args: readArguments(args),
  ...more,
});
const when = (path, op, value) => ({ args_match: { clauses: [{ path, op, value }] } });
const over100 = when("$.amount", "gt", 100);
const [allow, deny, hold] = [
  { verdict: "allow" },
  { verdict: "deny" },
  { verdict: HOLD, approvals_required: 2 },
];
const cap = { verdict: "cap_cost", cap_cost_cents: 100 };
const scrub = { verdict: "sanitize", sanitize: { presets: [...SANITIZE_PRESETS] } };
const scrubbing = (pattern) => ({ verdict: "sanitize", sanitize: { patterns: [pattern] } });
const skill = (mode) => ({ skill: { mode, showArgs: ["$.to"] } });
const mail = { to: "admin@example.com", amount: "?" };
const clean = { to: "[redacted:email]", amount: "?" };

test.each([
  ["aws_access_key", `AKIA${"Q7".repeat(8)}`],
  ["aws_secret_key", RANDOM],
  ["openai_key", `sk-${RANDOM}`],
  ["anthropic_key", `sk-ant-${RANDOM}`],
  ["bearer_token", "abc123", "Bearer "],
  ["email", "admin+x@mail.example.com"],
  ["ssn_us", "123-45-6789"],
  ["credit_card", "4111 1111 1111 1111"],
  ["credit_card", "378282246310005"],
])("sanitize redacts %s in %s", (name, secret, before = "") => {
  const { sanitized } = evaluate(policyOf([scrub]), callOf({ a: [`x ${before}${secret} 12.`], n: 1 }));
  expect(sanitized).toEqual({ a: [`x ${before}[redacted:${name}] 12.`], n: 1 });
});

test.each(["4111 1111 1111 1112", "2026-12-25", "react@19.3.1", "ab12".repeat(10)])(
  "sanitize leaves %s",
  (text) => {
    expect(evaluate(policyOf([scrub]), callOf(text)).sanitized).toBe(text);
  },
);

test.each([
  [
    "a pattern",
    [scrubbing("ad?min|z*")],
    mail,
    {},
    { verdict: "sanitize", sanitized: { to: "[redacted:custom]@example.com" } },
  ],
  ["cut-off JSON", [scrub], '{"to":"admin@exa', {}, { verdict: "deny" }],
  [
    "a doubtful sanitize, then a hold",
    [{ ...scrub, ...over100 }, hold],
    mail,
    {},
    { verdict: HOLD, sanitized: clean },
  ],
  [
    "a doubtful sanitize, then an allow",
    [{ ...scrub, ...over100 }, allow],
    mail,
    {},
    { verdict: "sanitize", sanitized: clean },
  ],
  ["at a cap", [cap, allow], {}, { spentCents: 100 }, { verdict: "allow" }],
  ["past a cap", [cap, allow], {}, { spentCents: 101 }, { verdict: "deny", reasonCode: "cost_cap" }],
  ["a cap in doubt", [{ ...cap, ...over100 }], mail, { spentCents: 101 }, { reasonCode: "cost_cap" }],
  ["a cap after a hold", [hold, cap], {}, { spentCents: 101 }, { verdict: HOLD }],
  [
    "that cap at the claim",
    [hold, deny, cap],
    {},
    { spentCents: 101, claiming: true },
    { reasonCode: "cost_cap" },
  ],
  ["a blocked skill", [allow], {}, skill("block"), { verdict: "deny", reasonCode: "skill_blocked" }],
  ["a blocked skill without a policy", null, {}, skill("block"), { verdict: "deny" }],
  [
    "quarantine without a policy",
    null,
    {},
    skill("quarantine"),
    { verdict: HOLD, hold: { showArgs: ["$.to"] } },
  ],
  ["quarantine of a deny", [deny], {}, skill("quarantine"), { verdict: "deny" }],
  [
    "quarantine of a hold",
    [hold],
    {},
    skill("quarantine"),
    { reasonCode: "skill_quarantined", hold: { demands: [{ approvals_required: 2 }] } },
  ],
  ["quarantine of a sanitize", [scrub], mail, skill("quarantine"), { verdict: HOLD, sanitized: clean }],
])("judges %s", (_name, rules, args, facts, expected) => {
  expect(evaluate(rules && policyOf(rules), callOf(args), facts)).toMatchObject(expected);
});

test.each([
  [deny, "deny"],
  [hold, HOLD],
  [scrub, "sanitize"],
  [cap, "deny"],
])("shadow mode audits %j, and softens no skill", (rule, shadowed) => {
  const policy = policyOf([rule], { shadow_mode: true });
  const judgement = evaluate(policy, callOf(mail), { spentCents: 101 });
  expect(judgement).toMatchObject({ verdict: "audit", reasonCode: "shadow", shadowed, rule: { id: 1 } });
  expect(judgement.reason).toContain(`[shadow] would ${shadowed} — `);
  expect(judgement.sanitized ?? judgement.hold).toBeUndefined();
  expect(evaluate(policy, callOf(mail), { spentCents: 101, ...skill("quarantine") }).verdict).toBe(HOLD);
});

test.each([
  ["5000"],
  ["5,000"],
  [[5000]],
  ["5e3"],
  ["$5000"],
  [" 5000"],
  ["0x1388"],
  ["５０００"],
  [{ value: 5000 }],
  [true],
])("an amount of %j is held", (amount) => {
  expect(evaluate(policyOf([{ ...hold, ...over100 }]), callOf({ amount })).verdict).toBe(HOLD);
});

test("arguments cut off at any place are denied", () => {
  const text = '{"path":".env","n":[1]}';
  const policy = policyOf([{ ...deny, ...when("$.path", "contains", ".env") }]);
  for (let end = 0; end <= text.length; end++)
    expect(evaluate(policy, callOf(text.slice(0, end))).verdict).toBe("deny");
});

test.each([
  [{ ...deny, ...when("$.text", "regex", "(a+)+$") }, "audit", "no rule matches"],
  [scrubbing("(a+)+!"), "sanitize", "matched"],
  [scrubbing("a*b|a"), "deny", "work limit"],
])("%j gets through 1 MiB", (rule, verdict, words) => {
  expect(evaluate(policyOf([rule]), callOf({ text: `${"a".repeat(2 ** 20)}!` }))).toMatchObject({
    verdict,
    reason: expect.stringContaining(words),
  });
});

test("a pattern with many matches stays within its budget", () => {
  expect(evaluate(policyOf([scrubbing("\\d")]), callOf("7".repeat(100_000))).sanitized).toBe(
    "[redacted:custom]".repeat(100_000),
  );
});

test.each([
  { verdict: "sanitize" },
  { verdict: "cap_cost" },
  { ...cap, ...deny },
  { ...scrub, ...deny },
  scrubbing("("),
])("refuses %j", (rule) => {
  expect(ruleSchema.safeParse(rule).success).toBe(false);
});

test("a password in a URL is masked, and no host or command is", () => {
  expect(maskText("postgres://user:p@ss@host/db")).toBe("postgres://user:[redacted:password]@host/db");
  for (const text of ["https://a.example:443#@b.example", "http://a:$(reboot)@b"])
    expect(maskText(text)).toBe(text);
});

test("rules are described, traced and warned of", () => {
  const rules = [
    { ...deny, enabled: false },
    cap,
    { ...deny, ...when("$.to", "eq", "x") },
    { ...hold, ...over100 },
    allow,
    { ...deny, ...over100, tool_name_glob: "a.*" },
  ];
  const traced = trace(policyOf(rules), callOf(mail)).rules;
  expect(traced.map(({ result }) => result)).toEqual([
    "disabled",
    "under_cap",
    "no_match",
    "cannot_tell",
    "fired",
    "not_reached",
  ]);
  expect(traced[5].clauses).toMatchObject([{ result: "cannot_tell" }]);
  expect(ruleWarnings(numbered(rules), ["b"])).toMatchObject([
    { rule_id: 6, kind: "unreachable" },
    { rule_id: 6, kind: "no_tool_seen" },
  ]);
  expect(describeRule(ruleSchema.parse(rules[5]))).toBe(
    "Deny calls to a.* when $.amount is greater than 100.",
  );
});

const anyRule = fc
  .tuple(
    fc.constantFrom(allow, { verdict: "audit" }, deny, hold, scrub, cap),
    fc.constantFrom({}, over100, when("$.*", "lt", 5)),
    fc.record({
      tool_name_glob: fc.constantFrom("", "*.x", "a.*", "*.*", "x"),
      stage: fc.constantFrom("", "", "response"),
      priority: fc.nat(1),
    }),
  )
  .map((parts) => Object.assign({}, ...parts));
const anyArgs = fc.dictionary(
  fc.constantFrom("amount", "b", "c"),
  fc.constantFrom(1, 500, "?", [1], null, mail.to),
);
const anyCall = fc.record({
  toolName: fc.constantFrom("x", "a.x", "a.b"),
  stage: fc.constantFrom("mcp", "response"),
  args: anyArgs,
  skillName: fc.constant(null),
});
const anyFacts = fc.record({ spentCents: fc.constantFrom(0, 500), claiming: fc.boolean() });

test.each([
  [
    "a passing rule fires only when it is sure",
    (rules, call, facts) => {
      const { judgement, rules: traced } = trace(policyOf(rules, { default_verdict: "deny" }), call, facts);
      if (!["allow", "audit"].includes(judgement.verdict)) return;
      expect(
        traced
          .find((rule) => rule.rule_id === judgement.rule.id)
          .clauses.filter(({ result }) => result !== "true"),
      ).toEqual([]);
      expect(traced.map(({ result }) => result)).not.toContain("cannot_tell");
    },
  ],
  [
    "key order changes no judgement or hash",
    (rules, call, facts) => {
      const args = Object.fromEntries(Object.entries(call.args).reverse());
      const outcome = (args) => {
        const { verdict, rule, sanitized } = evaluate(policyOf(rules), { ...call, args }, facts);
        return [verdict, rule, hashJson(args), hashJson(sanitized ?? null)];
      };
      expect(outcome(args)).toEqual(outcome(call.args));
    },
  ],
  [
    "trace and evaluate agree",
    (rules, call, facts) => {
      const { judgement, rules: traced } = trace(policyOf(rules), call, facts);
      expect(judgement).toEqual(evaluate(policyOf(rules), call, facts));
      if (judgement.rule)
        expect(traced.find((rule) => rule.rule_id === judgement.rule.id)).toMatchObject({
          result: expect.stringMatching(/fired|cannot_tell/),
          clauses: judgement.clauses,
        });
    },
  ],
  [
    "a rule called unreachable never fires",
    (rules, call, facts) => {
      const hidden = ruleWarnings(numbered(rules), [])
        .filter(({ kind }) => kind === "unreachable")
        .map((warning) => warning.rule_id);
      const fired = trace(policyOf(rules), call, facts).rules.filter(({ result }) =>
        /fired|cannot_tell/.test(result),
      );
      expect(fired.filter((rule) => hidden.includes(rule.rule_id))).toEqual([]);
    },
  ],
])("%s", (_name, check) => {
  fc.assert(fc.property(fc.array(anyRule, { minLength: 2, maxLength: 6 }), anyCall, anyFacts, check), {
    seed: 1,
    numRuns: 400,
  });
});
