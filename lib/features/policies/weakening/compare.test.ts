import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile } from "@/lib/engine/compile";
import { demandsCover } from "@/lib/engine/demands-cover";
import { evaluate } from "@/lib/engine/evaluate";
import { History } from "@/lib/engine/memory/history";
import { prepare } from "@/lib/engine/prepare";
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
    memberships: [],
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
    [
      "more that a reviewer may change",
      pay({ editable_args: ["$.to.name"] }),
      pay({ editable_args: ["$.to"] }),
      "1 tool of 2 keys would be approved more easily",
    ],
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

describe("lists, groups, hours and rules that remember", () => {
  const listing = (verdict, ...tools) => ({ verdict, tools });
  const holding = (...tools) => listing("pending_approval", ...tools);
  const over = (fields = {}) => ({
    label: "daily",
    limit: { sum: "$.amount", per: ["$.to"], window_seconds: 86_400, above: 500, ...fields },
  });
  const after = (...globs) => ({ label: "tainted", after: globs.map((glob) => ({ tools: [glob] })) });
  const hours = (from, to, fields) => ({
    label: "hours",
    schedule: { from, to, time_zone: "UTC", ...fields },
  });
  const sql = (value, fields) => [{ path: "$.sql", op: "sql", value, ...fields }];
  const any = (...clauses) => [{ any: clauses.flat() }];
  const denyOver = (fields) => deny("pay", [], over(fields));
  const [PROD, BIG] = [env("prod"), amount("gt", 9)];
  const BY_DEFAULT = 'No rule would match, and "Production" runs and audits such calls.';
  const RESET = '"daily" would start its totals again from zero';

  // prettier-ignore
  test.each([
    ["a higher limit", pay(over()), pay(over({ above: 800 })), '"daily" would let through 800 in 24 h, in place of 500 in 24 h.'],
    ["a shorter window", pay(over()), pay(over({ window_seconds: 3600 })), "500 in 1 h, in place of 500 in 24 h"],
    ["a limit on a hold", pay(), pay(over()), "would apply only if the total of $.amount for each $.to would pass 500"],
    ["other totals", pay(over()), pay(over({ per: [], above: 1 })), RESET],
    ["a limit on more tools", pay(over()), [{ ...holding("pay", "db.*"), ...over() }], RESET],
    ["a deleted limit", pay(over()), [], '"daily" would be deleted, and would no longer keep track of calls.'],
    ["a limit turned off", pay(over()), pay({ ...over(), enabled: false }), '"daily" would be turned off'],
    ["a limit moved under an allow", [denyOver(), allow("pay")], [allow("pay"), denyOver()], "Allow calls to pay."],
    ["a holding limit above a deny", [deny("pay")], [deny("pay"), ...pay({ ...over(), priority: 1 })], "This rule would decide them: Hold"],
    ["a denying limit made a plain deny, under a hold", [hold("pay"), denyOver()], [hold("pay"), deny("pay")], "Hold calls to pay."],
    ["after on a hold", pay(), pay(after("web.*")), "would apply only after a call to web.*."],
    ["one more entry", pay(after("web.*")), pay(after("web.*", "crm.*")), '"tainted" would apply only after'],
    ["a wider entry", pay(after("web.get")), pay(after("web.*")), '"tainted" would forget the earlier calls'],
    ["hours on a hold", pay(), pay(hours("09:00", "17:00")), "would apply only during 09:00 to 17:00 (UTC)."],
    ["fewer hours", pay(hours("22:00", "06:00")), pay(hours("22:00", "05:59")), "only during 22:00 to 05:59"],
    ["more hours left out", pay(hours("09:00", "17:00", { outside: true })), pay(hours("08:00", "17:00", { outside: true })), "only outside 08:00"],
    ["another zone", pay(hours("09:00", "17:00")), pay(hours("09:00", "17:00", { time_zone: "Europe/London" })), "Europe/London"],
    ["longer hours for an allow", [allow("pay", [], hours("09:00", "10:00")), hold("pay")], [allow("pay", [], hours("09:00", "11:00")), hold("pay")], "Allow calls"],
    ["a tool off a list", [holding("pay", "db.*")], [holding("pay")], '"hold pay or db.*" would no longer apply to db.*.'],
    ["a list made a glob, where other capitals are in use", [holding("PAY")], [hold("PAY")], BY_DEFAULT],
    ["an allow made a list that meets a rule in other capitals", [allow("Edit"), hold("edit")], [listing("allow", "Edit"), hold("edit")], "Allow calls to Edit."],
    ["a narrower any", [hold("pay", any(PROD, BIG))], [hold("pay", PROD)], BY_DEFAULT],
    ["any made all", [hold("pay", any(PROD, BIG))], [hold("pay", [{ all: [...PROD, ...BIG] }])], BY_DEFAULT],
    ["a clause moved to the call", [hold("pay", [{ path: "$.context", op: "exists" }])], [hold("pay", [{ on: "call", path: "$.context", op: "exists" }])], BY_DEFAULT],
    ["a length in place of a value", [hold("pay", BIG)], [hold("pay", [{ ...BIG[0], of: "length" }])], BY_DEFAULT],
    ["fewer kinds of SQL", [hold("db.*", sql("write"))], [hold("db.*", sql("unbounded_write"))], BY_DEFAULT],
    ["an allow for procedures, which may write", [hold("db.*", sql("write"))], [allow("db.*", sql("admin")), hold("db.*", sql("write"))], "Allow calls to db.*"],
    ["another dialect", [hold("db.*", sql("write"))], [hold("db.*", sql("write", { dialect: "mysql" }))], BY_DEFAULT],
  ])("tells of %s", (_name, before, after, cause) => {
    expect(compare(configured(before), configured(after), TOOLS)?.losses[0].causes.first[0]).toContain(cause);
  });

  const both = (name, one, other) => [
    [name, one, other],
    [`${name}, and back`, other, one],
  ];
  // prettier-ignore
  test.each([
    ["a lower limit over a longer window", pay(over()), pay(over({ above: 100, window_seconds: 100_000 }))],
    ["a limit's new label", pay(over()), pay({ ...over(), label: "x", agent_message: "Wait." })],
    ["a new limit", [hold("pay", BIG), allow("*")], [denyOver({ above: 900 }), ...pay(over()), hold("pay", BIG), allow("*")]],
    ["a limit that comes to deny", pay(over()), [denyOver()]],
    ["a hold for every call in place of a limit", pay(over()), pay()],
    ["one entry fewer", pay(after("web.*", "crm.*")), pay(after("CRM.*"))],
    ["more hours", pay(hours("23:00", "01:00", { days: ["sun"] })), pay(hours("02:00", "22:00", { outside: true }))],
    ["hours that are the whole week", pay(), pay(hours("00:00", "24:00"))],
    ["an allow for the other hours", pay(hours("09:00", "17:00")), [allow("pay", [], hours("17:00", "09:00")), ...pay(hours("09:00", "17:00"))]],
    ["a glob made a list", [hold("pay")], [holding("Pay", "db.*")]],
    ["a wider any", [hold("pay", any(PROD, BIG))], [hold("pay", any(amount("gt", 5), env("qa"), PROD))]],
    ["more kinds of SQL", [hold("db.*", sql("unbounded_write"))], [hold("db.*", sql(["write", "schema"], { dialect: "postgresql" }))]],
    ["an allow for reads", [hold("db.*", sql("write"))], [allow("db.*", sql("read")), hold("db.*", sql("write"))]],
    ...both("a denying limit moved under a hold", [denyOver(), hold("pay")], [hold("pay"), denyOver()]),
    ...both("totals by the same values in another order", pay(over({ per: ["key", "$.to"] })), pay(over({ per: ["$.to", "key"] }))),
    ...both("rules merged into a list", [hold("pay"), hold("Edit"), hold("db.*")], [holding("db.*", "Edit", "pay")]),
    ...both("allows merged into a list", [allow("pay"), allow("Read"), deny("*")], [listing("allow", "Read", "pay"), deny("*")]),
    ...both("holds above a deny merged into an any", [hold("pay", PROD), hold("pay", BIG), deny("*")], [hold("pay", any(PROD, BIG)), deny("*")]),
    ...both("a list and an any at once", ["pay", "db.*"].flatMap((glob) => [hold(glob, PROD), hold(glob, BIG)]), [hold("", any(PROD, BIG), { tools: ["pay", "db.*"] })]),
  ])("is quiet about %s", (_name, before, after) => {
    expect(summaries(configured(before), configured(after))).toEqual([]);
  });

  test("a denying limit that comes to hold lets its calls be approved", () => {
    expect(summaries(configured([denyOver()]), configured(pay(over())))).toEqual([
      "1 tool of 2 keys would be held for approval instead of denied",
    ]);
  });

  const named = (op, value) => [{ on: "call", path: "$.key_name", op, value }];
  const UNCOUNTED = "Calls of 1 key would go uncounted, so other calls could get through";
  test.each([
    [[hold("pay", named("eq", "bot-1"))], ["1 tool of 1 key would run unreviewed"]],
    [[allow("pay", any(named("eq", "ops"), PROD)), hold("pay")], ["1 tool of 1 key would run unreviewed"]],
    [
      [hold("pay", [{ on: "call", path: "$.*", op: "eq", value: "bot-1" }])],
      ["1 tool of 1 key could run unreviewed"],
    ],
    [pay({ after: [{ tools: ["web.*"], args_match: { clauses: named("eq", "bot-1") } }] }), [UNCOUNTED]],
    [[hold("pay", named("in", ["bot-1", "ops"]))], []],
    [[hold("pay", named("eq", "ops"))], []],
    [pay(over({ per: ["key"] })), []],
  ])("renaming a key under %j", (rules, expected) => {
    const before = configured(rules);
    expect(summaries(before, { ...before, keys: [key(1, { name: "ops" }), key(2)] })).toEqual(expected);
  });

  test.each([
    ["the same limit", over(), pay(over()), []],
    [
      "a limit that starts from zero",
      over({ per: ["key"] }),
      pay(over()),
      ["1 tool of 1 key could run unreviewed"],
    ],
    ["holds, which leave a shared total short", over(), pay(), [UNCOUNTED]],
    ["holds, in place of a total of its own", over({ per: ["key"] }), pay(), []],
  ])("moving a key to a policy with %s", (_name, limit, rules, expected) => {
    const before = configured(pay(limit), { others: [{ id: 2, name: "Other", rules }] });
    expect(summaries(before, { ...before, keys: [key(1), key(2, { policyId: 2 })] })).toEqual(expected);
  });

  test.each([
    [pay(after("FILES.*")), ["Calls of 2 keys would go uncounted, so other calls could get through"]],
    [pay(after("*.read")), []],
    [[holding("FILES.*")], ["2 tools of 2 keys would run unreviewed"]],
    [[{ ...holding("Files.*", "Docs.*"), ...over() }], []],
  ])("renaming a server under %j", (rules, expected) => {
    const before = configured(rules);
    expect(summaries(before, { ...before, servers: [{ id: 1, name: "docs" }] })).toEqual(expected);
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
});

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
  function outcome({ policies }, call, spentCents, facts = {}) {
    const judgement = evaluate(policies.fallback.compiled(), call, { ...facts, spentCents });
    return judgement.hold
      ? evaluate(policies.fallback.compiled(), call, { ...facts, spentCents, claiming: true })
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

  const leaf = one(
    ...[env("prod"), env("dev"), amount("gt", 5), amount("lte", 5)].flat(),
    { path: "$.env", op: "gt", value: 3, of: "length" },
    { path: "$.env", op: "gt", value: 3 },
    { path: "$.context.env", op: "eq", value: "prod", on: "call" },
    { path: "$.context.env", op: "eq", value: "prod" },
    ...[false, true].map((negate) => ({ path: "$.key_name", op: "eq", value: "bot-1", on: "call", negate })),
    ...["read", "write", "admin", ["unbounded_write", "read"]].map((value) => ({
      path: "$.sql",
      op: "sql",
      value,
    })),
  );
  const pair = (member) => fc.array(member, { minLength: 2, maxLength: 2 });
  const tree = fc.oneof(leaf, fc.record({ any: pair(fc.oneof(leaf, fc.record({ all: pair(leaf) }))) }));
  const seldom = (arbitrary) => fc.option(arbitrary, { freq: 2 });
  const limit = fc.record({
    sum: one(null, "$.amount"),
    per: one([], [], ["key"]),
    window_seconds: one(3600, 86_400),
    above: one(1, 12),
  });
  const FIELDS = {
    action: fc.oneof(action, one({ verdict: "pending_approval" }, { verdict: "deny" }, { verdict: "allow" })),
    names: one(
      ...["", "pay", "Pay", "files.*"].map((tool_name_glob) => ({ tool_name_glob })),
      ...[["pay"], ["Pay", "files.*"], ["*.READ", "pay"], ["files.*", "docs.*"]].map((tools) => ({ tools })),
    ),
    clauses: fc.oneof(one([]), fc.array(tree, { minLength: 1, maxLength: 2 })),
    schedule: fc.oneof(
      one(null),
      fc.record({
        days: one(null, null, ["sun"]),
        from: one("09:00", "22:00"),
        to: one("02:00", "17:00"),
        time_zone: one("UTC", "UTC", "Asia/Tokyo"),
        outside: fc.boolean(),
      }),
    ),
    limit: seldom(limit),
    after: fc.oneof(one([]), fc.subarray([{ tools: ["files.*"] }, { tools: ["pay"] }, { tools: ["*"] }])),
  };
  const draft = fc.record(FIELDS);
  const ruleOf = ({ action, names, clauses, schedule, limit, after }) => ({
    ...action,
    ...names,
    args_match: { clauses },
    schedule,
    ...(RANKS[action.verdict] !== 0 && { limit, after }),
  });
  const EDITS = {
    none: (rules) => rules,
    insert: (rules, at, other) => rules.toSpliced(at, 0, other),
    remove: (rules, at) => rules.toSpliced(at, 1),
    move: (rules, at) => [...rules.toSpliced(at, 1), rules[at]],
    raise: (rules, at) => [rules[at], ...rules.toSpliced(at, 1)],
    threshold: (rules, at, { limit }) =>
      rules.with(at, {
        ...rules[at],
        limit: limit && { ...limit, sum: rules[at].limit?.sum, per: rules[at].limit?.per },
      }),
    ...Object.fromEntries(
      Object.keys(FIELDS).map((field) => [
        field,
        (rules, at, other) => rules.with(at, { ...rules[at], [field]: other[field] }),
      ]),
    ),
  };
  /** One small edit, since a large one is nearly always reported and then proves nothing. */
  const smallChange = fc
    .tuple(
      fc.array(draft, { minLength: 1, maxLength: 3 }),
      one(...Object.keys(EDITS)),
      fc.nat(),
      draft,
      verdicts,
    )
    .map(([drafts, edit, at, other, default_verdict]) =>
      [drafts, EDITS[edit](drafts, at % drafts.length, other)].map((each) => ({
        rules: each.map(ruleOf),
        default_verdict,
      })),
    );

  test("nor is one missed where lists, groups, hours, totals, earlier calls and key names decide", () => {
    const tools = ["pay", "Pay", "files.read"];
    const calls = tools.flatMap((toolName) =>
      [
        { args: { amount: 7, env: "prod", sql: "SELECT 1" } },
        { args: { amount: 1, env: "dev", sql: "DELETE FROM t" }, context: { env: "prod" } },
        { args: { amount: 7, env: 4, sql: "DELETE FROM t WHERE a = 1" } },
        { args: { amount: "many", context: { env: "prod" } } },
        { args: { sql: "CALL wipe()" } },
      ].map((rest) => ({ toolName, stage: "mcp", skillName: null, ...rest })),
    );
    // From a Sunday morning to the Monday.
    const time = (hour) => new Date(Date.UTC(2030, 0, 6, hour));
    const passed = fc.array(one(...calls), { maxLength: 3 });
    const renaming = one(...Array(4).fill(["bot-1", "files"]), ["ops", "files"], ["bot-1", "docs"]);
    let laxerSeen = 0;

    const property = fc.property(
      smallChange,
      renaming,
      passed,
      passed,
      ([first, second], names, past, next) => {
        const [name, server] = names;
        const [before, after] = [configured(first), configured(second, { server, keys: [key(1, { name })] })];
        const losses = compare(before, after, tools)?.losses ?? [];
        const named = losses.flatMap((loss) => (loss.kind === "uncounted" ? tools : loss.tools.first));

        const sideOf = (configuration) => {
          const key = configuration.keys[0];
          const rename = (call) => ({
            ...call,
            toolName: call.toolName.replace("files", configuration.servers[0].name),
          });
          return { configuration, key, rename, policy: configuration.policies.fallback.compiled() };
        };
        const [was, is] = [before, after].map(sideOf);
        // The change is made at 09:00: until then, the former policy chose what was remembered.
        const [judgeAsWas, judgeAsIs] = [was, is].map((side) => {
          const history = new History();
          for (const [{ policy, key, rename }, made, now] of [
            [was, past, time(8)],
            [side, next, time(10)],
          ])
            for (const call of made.map(rename))
              history.record({ call, keyId: 1, now }, prepare(policy, call, { key, now }).footprint);
          return (asked, now) => {
            const call = side.rename(asked);
            const memory = history.before({ call, keyId: 1, now });
            return outcome(side.configuration, call, 50, { key: side.key, now, memory });
          };
        });
        for (const call of calls)
          for (const now of [10, 20, 25].map(time)) {
            if (!laxer(judgeAsWas(call, now), judgeAsIs(call, now))) continue;
            if (!named.includes(call.toolName))
              throw new Error(`Not told of ${JSON.stringify({ call, now })}`);
            laxerSeen++;
          }
      },
    );
    fc.assert(property, { seed: 13, numRuns: 500 });
    expect(laxerSeen).toBeGreaterThan(100);
  }, 60_000);

  test("a policy that is saved unchanged gives no account", () => {
    const property = fc.property(
      fc.oneof(change, smallChange),
      ([policy]) => compare(configured(policy), configured(policy), TOOLS) === null,
    );
    fc.assert(property, { seed: 10, numRuns: 500 });
  }, 60_000);
});
