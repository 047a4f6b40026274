import { expect, test } from "vitest";
import { compile } from "@/lib/engine/compile";
import { evaluate } from "@/lib/engine/evaluate";
import { reasonInWords, ruleName } from "./api-wording";

test.each([
  ["cap_cost *", "cap cost of any tool"],
  ["cap_cost search.*", "cap cost of search.*"],
  ["hold *", "hold any tool"],
  ["hold *.refund", "hold *.refund"],
  ["cap_cost for the night shift", "cap_cost for the night shift"],
])("the rule %s is shown as %s", (label, shown) => expect(ruleName(label)).toBe(shown));

test("the engine's reason in shadow mode is shown without the API's words", () => {
  const rules = [{ id: 1, definition: { verdict: "pending_approval" } }];
  const policy = compile({
    id: 1,
    name: "P",
    default_verdict: "audit",
    shadow_mode: true,
    show_args: [],
    rules,
  });
  const { reason } = evaluate(policy, { toolName: "pay", skillName: null, stage: "mcp", args: {} });
  expect(reasonInWords(reason)).toBe(
    'Shadow mode let it run. It would have been held because policy "P", rule "hold any tool" matched: every call',
  );
});
