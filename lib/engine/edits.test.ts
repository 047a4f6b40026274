import { expect, test } from "vitest";
import { judgeBestCase } from "./best-case";
import { Budget } from "./budget";
import { compile } from "./compile";
import { editWarnings } from "./edit-warnings";
import { allowedByAll } from "./editable-paths";
import { applyEdits } from "./edits";
import { evaluate } from "./evaluate";
import { KnownArgs } from "./known-args";
import { ruleSchema } from "./rule-schema";
import { showArguments } from "./shown-args";

const HOLD = "pending_approval";

test.each([
  [{ editable_args: ["$.a", "$.b[0]['c d']"] }, undefined],
  [{ editable_args: ["$.a[2].b"], show_args: ["$.a[*]"] }, undefined],
  [{ editable_args: ["$.a.b"], show_args: ["$..b"] }, undefined],
  [{ editable_args: ["$.a"], show_args: ["$.a.b", "$.ab"] }, "$.a is not shown"],
  [{ editable_args: ["$.a"], approvals_required: 2 }, "approvals_required above 1"],
  [{ editable_args: ["a"], show_args: ["$"] }, "start it with $"],
  [{ editable_args: ["$.a"], show_args: ["a"] }, "start it with $"],
  ...["$", "$.*", "$..a", "$.a[-1]", "$.a[1000]"].map((path) => [
    { editable_args: [path] },
    "must name one argument",
  ]),
] as [object, string][])("a rule with %j", (fields, fault) => {
  const { error } = ruleSchema.safeParse({ verdict: HOLD, ...fields });
  expect(error?.issues.map(({ message }) => message)).toEqual(fault && [expect.stringContaining(fault)]);
});

test("an empty list is not stored, and a path that the policy does not show either is warned of", () => {
  expect(ruleSchema.parse({ verdict: HOLD, editable_args: [] })).not.toHaveProperty("editable_args");
  const rules = [{ id: 1, definition: ruleSchema.parse({ verdict: HOLD, editable_args: ["$.a", "$.b"] }) }];
  expect(editWarnings(rules, ["$.a"])).toMatchObject([{ field: ["editable_args", 1] }]);
  expect(editWarnings(rules, ["$"])).toEqual([]);
});

test.each([
  [[["$['a']", "$.a.b", "$.c"]], ["$.a", "$.c"]],
  [
    [
      ["$.a", "$.c"],
      ["$.a.b", "$.d"],
    ],
    ["$.a.b"],
  ],
  [[["$.a"], []], []],
])("the rules %j allow %j", (lists, allowed) => expect(allowedByAll(lists)).toEqual(allowed));

test("edits leave the original alone, and fit only the values that were seen", () => {
  const args = JSON.parse('{"__proto__":{"n":1},"list":[{"n":2},3]}');
  const edits = [
    { path: "$.__proto__.n", before: 1, after: 5 },
    { path: "$.list[0].n", before: 2, after: 6 },
  ];
  expect(JSON.stringify([applyEdits(args, edits), args])).toBe(
    '[{"__proto__":{"n":5},"list":[{"n":6},3]},{"__proto__":{"n":1},"list":[{"n":2},3]}]',
  );
  expect(applyEdits(args, [{ path: "$.list[1]", before: "3", after: "4" }])).toBeNull();
});

test("the best case refuses only what is refused whatever is hidden, and just that when nothing is", () => {
  let seed = 16;
  const pick = (choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
  const clause = () => ({
    path: pick(["$.a", "$.b", "$.c", "$.*"]),
    op: pick(["gt", "lt"]),
    value: 5,
    negate: pick([true, false]),
  });
  const values = [1, 9, "text"];
  const isMet = ({ demands }) => demands.length === 0;
  const refuses = (judgement) =>
    judgement.verdict === "deny" || (judgement.verdict === HOLD && !isMet(judgement.hold));
  const call = { toolName: "t", skillName: null, stage: "mcp", context: null } as const;
  let foreseen = 0;
  for (let round = 0; round < 300; round++) {
    const rules = [1, 2, 3].map((id) => ({
      id,
      definition: {
        ...pick([
          { verdict: "deny" },
          { verdict: "allow" },
          { verdict: HOLD },
          { verdict: HOLD, approvals_required: 2 },
        ]),
        args_match: { clauses: pick([[clause()], [clause(), clause()], [{ any: [clause(), clause()] }]]) },
      },
    }));
    const policy = compile({
      id: 1,
      name: "P",
      default_verdict: pick(["allow", "deny"]),
      show_args: [],
      rules,
    });
    const [a, b] = [pick([1, 9]), pick(values)];
    const foresees = (paths) => {
      const shown = showArguments({ a: 7, b, c: 1 }, paths);
      const args = new KnownArgs(shown, [{ path: "$.a", before: 7, after: a }]);
      return refuses(judgeBestCase(policy, { call, args }, isMet, {}, new Budget({})));
    };
    const real = values.map((c) => refuses(evaluate(policy, { ...call, args: { a, b, c } })));
    expect(foresees(["$"])).toBe(real[0]);
    if (!foresees(["$.a", "$.b"])) continue;
    foreseen++;
    expect(real).toEqual([true, true, true]);
  }
  expect(foreseen).toBeGreaterThan(50);
});
