import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile } from "@/lib/engine/compile";
import { demandsCover } from "@/lib/engine/demands-cover";
import { evaluate } from "@/lib/engine/evaluate";
import { compare } from "./compare";

let versions = 0;

function policyOf({
  rules = [],
  id = 1,
  name = "Production",
  default_verdict = "audit",
  shadow_mode = false,
}) {
  const numbered = rules.map((definition, index) => ({ id: index + 1, definition }));
  const compiled = compile({ id, name, default_verdict, shadow_mode, show_args: [], rules: numbered });
  expect(compiled.rules.filter(({ broken }) => broken)).toEqual([]);
  return { id, name, version: ++versions, compiled: () => compiled };
}

const key = (id, fields = {}) => ({
  id,
  name: `bot-${id}`,
  policyId: null,
  ownerEmail: null,
  live: true,
  ...fields,
});

/** One default policy, or none for null, and two keys. A list stands for a policy with those rules. */
function configured(policy, { others = [], skills = {}, server = "files", ...rest } = {}) {
  const fallback = policy && policyOf(Array.isArray(policy) ? { rules: policy } : policy);
  const all = [fallback ?? [], others.map(policyOf)].flat();
  return {
    policies: {
      enabled: new Map(all.map((each) => [each.id, each])),
      fallback,
      skills: new Map(Object.entries(skills).map(([name, mode]) => [name, { mode, showArgs: [] }])),
    },
    keys: [key(1), key(2)],
    servers: [{ id: 1, name: server }],
    upstreams: [],
    callbacks: false,
    ...rest,
  };
}

const rule =
  (verdict) =>
  (tool_name_glob, clauses = [], fields = {}) => ({
    verdict,
    tool_name_glob,
    args_match: { clauses },
    ...fields,
  });
const [allow, audit, hold, deny] = ["allow", "audit", "pending_approval", "deny"].map(rule);
const cap = (cap_cost_cents) => rule("cap_cost")("*", [], { cap_cost_cents });
const redact = (...presets) => rule("sanitize")("mail.send", [], { sanitize: { presets } });
const amount = (op, value) => [{ path: "$.amount", op, value }];
const env = (value, flags = {}) => [
  { path: "$.env", op: Array.isArray(value) ? "in" : "eq", value, ...flags },
];

const TOOLS = ["db.read", "db.write", "db.drop", "pay", "mail.send", "files.read", "files.delete"];
const summaries = (before, after, tools = TOOLS) =>
  compare(before, after, tools)?.losses.map(({ summary }) => summary) ?? [];
const holds = [hold("db.*")];
const pay = (fields) => [hold("pay", [], fields)];

describe("an edit of a policy", () => {
  test.each([
    ["no policy is left", holds, null, "3 tools of 2 keys would run unreviewed"],
    ["an empty policy takes over", holds, { id: 2 }, "3 tools of 2 keys would run unreviewed"],
    ["shadow mode", holds, { rules: holds, shadow_mode: true }, "3 tools of 2 keys would run unreviewed"],
    [
      "a looser default",
      { rules: holds, default_verdict: "deny" },
      holds,
      "4 tools of 2 keys would run unreviewed",
    ],
    ["a deleted rule", [hold("pay"), ...holds], holds, "1 tool of 2 keys would run unreviewed"],
    ["a rule turned off", pay(), pay({ enabled: false }), "1 tool of 2 keys would run unreviewed"],
    ["a narrower glob", holds, [hold("db.write")], "2 tools of 2 keys would run unreviewed"],
    ["a narrower stage", pay(), pay({ stage: "mcp" }), "1 tool of 2 keys would run unreviewed"],
    ["an allow above", holds, [allow("db.read"), ...holds], "1 tool of 2 keys would run unreviewed"],
    [
      "a move",
      [...holds, allow("*.read")],
      [allow("*.read"), ...holds],
      "1 tool of 2 keys would run unreviewed",
    ],
    [
      "a higher threshold",
      [hold("pay", amount("gt", 100))],
      [hold("pay", amount("gt", 600))],
      "1 tool of 2 keys could run unreviewed",
    ],
    [
      "a longer allow list",
      [allow("pay", env("dev")), hold("pay")],
      [allow("pay", env(["dev", "prod"])), hold("pay")],
      "1 tool of 2 keys would run unreviewed",
    ],
    [
      "deny to hold",
      [deny("pay", env("prod"))],
      [hold("pay", env("prod"))],
      "1 tool of 2 keys would be held for approval instead of denied",
    ],
    [
      "fewer approvals",
      pay({ approvals_required: 2 }),
      pay(),
      "1 tool of 2 keys would be approved more easily",
    ],
    [
      "more reviewers",
      pay({ reviewers: ["a@example.com"] }),
      pay({ reviewers: ["a@example.com", "b@example.com"] }),
      "1 tool of 2 keys would be approved more easily",
    ],
    [
      "self-review",
      pay({ forbid_self_review: true }),
      pay(),
      "1 tool of 2 keys would be approved more easily",
    ],
    ["grants", pay(), pay({ allow_grants: true }), "1 tool of 2 keys would be approved more easily"],
    ["a higher cap", [cap(100)], [cap(200)], "7 tools of 2 keys would spend past the present cost cap"],
    [
      "a cap moved under an allow",
      [cap(100), allow("pay")],
      [allow("pay"), cap(100)],
      "1 tool of 2 keys would spend past the present cost cap",
    ],
    [
      "less redaction",
      [redact("email", "ssn_us")],
      [redact("email")],
      "1 tool of 2 keys would run with less redacted",
    ],
    ["a rule for a tool not seen", [hold("vault.*")], [], "Calls of 2 keys would run unreviewed"],
  ])("tells of %s", (_name, before, after, summary) => {
    expect(summaries(configured(before), configured(after))).toEqual([summary]);
  });

  test.each([
    ["a first policy", null, holds],
    ["new names and notes", holds, { name: "Live", rules: [hold("db.*", [], { label: "x", notes: "y" })] }],
    ["a new hold on top", holds, [hold("*"), ...holds]],
    ["a wider glob", [hold("db.write")], holds],
    ["hold to deny", holds, [deny("db.*")]],
    ["audit to allow", [audit("pay")], [allow("pay")]],
    ["a lower threshold", [hold("pay", amount("gt", 600))], [hold("pay", amount("gte", 200))]],
    ["one condition fewer", [hold("pay", [...env("prod"), ...amount("gt", 1)])], [hold("pay", env("prod"))]],
    [
      "one more value held",
      [hold("pay", env("prod"))],
      [hold("pay", env(["prod", "live"], { ignore_case: true }))],
    ],
    [
      "a shorter allow list",
      [allow("pay", env(["dev", "qa"])), hold("pay")],
      [allow("pay", env("dev")), hold("pay")],
    ],
    ["an allow for other tools", holds, [allow("mail.*"), ...holds]],
    [
      "an allow for other values",
      [hold("pay", env("prod"))],
      [allow("pay", env("dev")), hold("pay", env("prod"))],
    ],
    [
      "an allow for smaller amounts",
      [hold("pay", amount("gt", 9))],
      [allow("pay", amount("lte", 9)), hold("pay", amount("gt", 9))],
    ],
    ["an allow below", holds, [...holds, allow("*")]],
    ["a deleted allow", [allow("db.read"), ...holds], holds],
    ["a deleted rule that never fired", [allow("db.*"), hold("db.drop")], [allow("db.*")]],
    ["a deleted rule that another covers", [hold("db.drop"), ...holds], holds],
    ["a move of like rules", [hold("*.drop"), ...holds], [...holds, hold("*.drop")]],
    ["more approvals", pay(), pay({ approvals_required: 2 })],
    ["a lower cap", [cap(200)], [cap(100)]],
    ["a hold above a cap", [cap(100)], [hold("pay"), cap(100)]],
    ["an edit in shadow mode", { rules: holds, shadow_mode: true }, { shadow_mode: true }],
  ])("is quiet about %s", (_name, before, after) => {
    expect(summaries(configured(before), configured(after))).toEqual([]);
  });
});

test("with no tool seen and no key made, it names the rules", () => {
  const [loss] = compare(configured(holds, { keys: [] }), configured(null, { keys: [] }), []).losses;
  expect(loss).toMatchObject({
    summary: "Calls of keys made later would run unreviewed",
    causes: { first: ["No policy would be in force."] },
    rules: { first: ["Hold calls to db.*."] },
  });
});

test("only the keys that a change reaches are counted", () => {
  const others = [{ id: 2, name: "Lax" }];
  const before = configured(holds, { others });
  const moved = (fields) => ({ ...before, keys: [key(1), key(2, { policyId: 2, ...fields })] });
  expect(compare(before, moved(), TOOLS).losses).toMatchObject([{ keys: { count: 1, first: ["bot-2"] } }]);
  expect(summaries(moved(), before)).toEqual([]);
  expect(summaries(before, moved({ live: false }))).toEqual([]);
  expect(
    summaries(configured([], { others: [{ id: 2, rules: holds }] }), configured([], { others })),
  ).toEqual([]);
});

test.each([
  [[hold("files.*")], ["2 tools of 2 keys would run unreviewed"]],
  [[hold("*", [], { skill_name_glob: "files" })], ["2 tools of 2 keys would run unreviewed"]],
  [[hold("files.move")], ["Calls of 2 keys would run unreviewed"]],
  [[allow("docs.*"), hold("*delete*")], ["1 tool of 2 keys would run unreviewed"]],
  [[hold("*.delete"), hold("db.*")], []],
  [[hold("files.*"), hold("docs.*")], []],
])("renaming a server under %j", (rules, expected) => {
  const before = configured(rules);
  expect(summaries(before, { ...before, servers: [{ id: 1, name: "docs" }] })).toEqual(expected);
});

test("skills, owners and callbacks", () => {
  const rules = pay({ forbid_self_review: true });
  const strict = configured(rules, {
    skills: { a: "block", b: "quarantine" },
    keys: [key(1, { ownerEmail: "ann@example.com" })],
  });
  const lax = configured(rules, { skills: { a: "quarantine" }, callbacks: true });
  expect(compare(strict, lax, TOOLS).losses.map(({ kind }) => kind)).toEqual([
    "skill",
    "skill",
    "owner",
    "callbacks",
  ]);
  expect(summaries(lax, strict)).toEqual([]);
});

test("the digest follows the rules and the keys, but not the tools that agents go on calling", () => {
  const digest = (rules, fields, tools = TOOLS) =>
    compare(configured(rules, fields), configured(null, fields), tools).digest;
  expect(digest(holds, {}, ["db.new"])).toBe(digest(holds));
  expect(digest([...holds, hold("pay")])).not.toBe(digest(holds));
  expect(digest(holds, { keys: [key(1), key(2), key(3)] })).not.toBe(digest(holds));
});

test("the largest policy is compared in full, and what is too much to compare is not passed in silence", () => {
  const many = (make) => Array.from({ length: 5000 }, (_, index) => make(`tool-${index}.*`));
  const large = configured(many(hold));
  expect(summaries(large, configured([hold("pay"), ...many(hold).slice(0, -1)]), ["tool-4999.x"])).toEqual([
    "1 tool of 2 keys would run unreviewed",
  ]);
  expect(summaries(large, configured(many((glob) => hold(`*${glob}`))))).toEqual([
    "More calls could get through",
  ]);
}, 30_000);

describe("against the engine", () => {
  const one = fc.constantFrom;
  const clause = fc
    .tuple(
      one(
        ...[
          amount("gt", 5),
          amount("gte", 10),
          amount("lt", 10),
          amount("lte", 5),
          env("prod"),
          env("dev"),
          env(["dev", "prod"]),
        ].flat(),
        { path: "$.envs[*]", op: "eq", value: "prod" },
      ),
      one({}, {}, {}, { negate: true }, { required: true }, { ignore_case: true }),
    )
    .map(([base, flags]) => ({ ...base, ...flags }));
  const action = one(
    ...["allow", "audit", "deny", "pending_approval"].map((verdict) => ({ verdict })),
    { verdict: "pending_approval", approvals_required: 2 },
    { verdict: "sanitize", sanitize: { presets: ["email"] } },
    { verdict: "cap_cost", cap_cost_cents: 10 },
    { verdict: "cap_cost", cap_cost_cents: 100 },
  );
  const reach = fc.record({
    tool_name_glob: one("", "files.*", "*.read", "files.read", "docs.*", "*e*"),
    skill_name_glob: one("", "", "", "files"),
    stage: one("", "", "", "mcp"),
    args_match: fc.record({ clauses: fc.array(clause, { maxLength: 2 }) }),
  });
  const verdicts = one("audit", "audit", "pending_approval", "deny");
  /** Both policies draw on a few rules, so that the second is often a small edit of the first. */
  const change = fc
    .tuple(
      fc.array(reach, { minLength: 1, maxLength: 4 }),
      fc.array(action, { minLength: 1, maxLength: 3 }),
      verdicts,
    )
    .chain(([reaches, actions, usual]) => {
      const policy = fc.record({
        rules: fc.array(
          fc.tuple(one(...reaches), one(...actions)).map(([where, what]) => ({ ...where, ...what })),
          { maxLength: 4 },
        ),
        default_verdict: one(usual, usual, usual, "audit"),
      });
      return fc.tuple(policy, policy, one("files", "files", "docs"));
    });

  const ARGS = [undefined, 1, 5, 7, 10, "many"].flatMap((amount) =>
    [
      {},
      { env: "prod", envs: ["prod"] },
      { env: "dev", envs: ["dev", "prod"] },
      { env: "PROD" },
      { env: 3, envs: [3] },
    ].map((rest) => ({ ...rest, ...(amount && { amount }) })),
  );
  const RANKS = { allow: 0, audit: 0, sanitize: 1, pending_approval: 2, deny: 3 };

  /** As the gate does: a call that is held meets the caps again when its approval is claimed. */
  function outcome({ policies }, call, spentCents) {
    const judgement = evaluate(policies.fallback.compiled(), call, { spentCents });
    return judgement.hold
      ? evaluate(policies.fallback.compiled(), call, { spentCents, claiming: true })
      : judgement;
  }
  const laxer = (was, is) =>
    RANKS[is.verdict] < RANKS[was.verdict] ||
    (was.hold && is.hold && !demandsCover(is.hold.demands, was.hold.demands));

  test("every tool with a call that is judged more leniently is in the account", () => {
    const tools = ["files.read", "files.list", "docs.read", "read", "pay"];
    const property = fc.property(change, ([first, second, server]) => {
      const [before, after] = [configured(first), configured(second, { server })];
      const named = compare(before, after, tools)?.losses.flatMap((loss) => loss.tools.first) ?? [];
      for (const toolName of tools.filter((tool) => !named.includes(tool))) {
        const viaServer = { stage: "mcp", skillName: "files" };
        const ways = [
          [{ stage: "response", skillName: null }, {}],
          [
            viaServer,
            toolName.startsWith("files.")
              ? { toolName: toolName.replace("files", server), skillName: server }
              : {},
          ],
        ];
        for (const [way, renamed] of ways)
          for (const args of ARGS)
            for (const spent of [0, 50, 500]) {
              const call = { toolName, args, ...way };
              if (laxer(outcome(before, call, spent), outcome(after, { ...call, ...renamed }, spent)))
                throw new Error(`Not told of ${JSON.stringify({ call, spent })}`);
            }
      }
    });
    fc.assert(property, { seed: 10, numRuns: 500 });
  }, 60_000);

  test("a policy that is saved unchanged gives no account", () => {
    const property = fc.property(
      change,
      ([policy]) => compare(configured(policy), configured(policy), TOOLS) === null,
    );
    fc.assert(property, { seed: 10, numRuns: 500 });
  }, 60_000);
});
