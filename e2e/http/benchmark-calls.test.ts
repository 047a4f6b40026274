import { readFileSync } from "node:fs";
import pLimit from "p-limit";
import { expect } from "vitest";
import { test } from "../support/fixtures";
import { hasPublicData, publicData } from "../support/public-data";

test.skipIf(!hasPublicData)(
  "2,400 benchmark tool calls are each judged rightly and logged",
  async ({ workspace, agent, admin }) => {
    const hasOrder = { clauses: [{ path: "$.order_id", op: "exists" }] };
    await workspace.addRule({ label: "cancel", tool_name_glob: "cancel_*", verdict: "deny" });
    await workspace.addRule({
      label: "orders",
      verdict: "pending_approval",
      args_match: hasOrder,
      show_args: ["$"],
    });
    function expectedVerdict(call) {
      if (call.tool_name.startsWith("cancel_")) return "deny";
      return (call.arguments.order_id ?? null) === null ? "audit" : "pending_approval";
    }
    const lines = readFileSync(publicData("toolcalls.jsonl"), "utf8").trimEnd().split("\n");
    const calls = lines.map((line) => JSON.parse(line));

    const verdicts = await pLimit(32).map(calls, async (call) => (await agent.evaluate(call)).verdict);

    expect(verdicts).toEqual(calls.map(expectedVerdict));
    expect(new Set(verdicts).size).toBe(3);
    const events = await admin.list("firewall/events");
    expect(new Set(events.map((event) => `${event.tool_name} ${event.args_hash}`)).size).toBe(2400);
  },
);
