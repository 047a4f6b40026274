import { expect } from "vitest";
import { HOLDS_CHUNK } from "@/lib/features/insights/count-holds";
import { prodWrite } from "../support/agent";
import { freshWorkspace, sharedServer, test } from "../support/fixtures";
import { alike, copyHold } from "../support/past-holds";

const DAY_MS = 86_400_000;
const NONE = { pending: 0, approved: 0, rejected: 0, expired: 0 };
const { env } = sharedServer;

test("holds are counted by state and rule, without test calls or other workspaces", async ({
  admin,
  agent,
  rule,
}) => {
  await admin.approve(await agent.hold(prodWrite({ n: 1 })));
  await admin.reject(await agent.hold(prodWrite({ n: 2 })));
  await agent.post(`approvals/${await agent.hold(prodWrite({ n: 3 }))}/cancel`, {});
  await agent.hold();
  await admin.post("firewall/test-call", {});

  const holds = { pending: 1, approved: 1, rejected: 1, expired: 1 };
  const report = await admin.get("firewall/insights?range=24h");
  expect(report).toMatchObject({ unit: "hour", holds, time_to_decision: { decisions: 2 } });
  expect(report.periods).toHaveLength(24);
  expect(report.rules).toEqual([
    {
      rule_id: rule.id,
      rule_label: rule.label,
      policy_id: rule.policy_id,
      policy_name: "Production",
      holds,
      always_approved: false,
    },
  ]);
  expect(await (await freshWorkspace()).admin.get("firewall/insights")).toMatchObject({
    holds: NONE,
    time_to_decision: { median_seconds: null, p90_seconds: null },
    rules: [],
  });
});

test("a hold falls on the day of the reader's zone, and outside shorter ranges", async ({ admin, agent }) => {
  const midnight = (Math.floor(Date.now() / DAY_MS) - 12) * DAY_MS - 5.5 * 3_600_000;
  await copyHold(env, await agent.hold(), [
    { at: midnight - 1, state: "rejected" },
    { at: midnight, state: "approved" },
  ]);
  const { periods } = await admin.get("firewall/insights?range=30d&time_zone=Asia/Kolkata");
  expect(periods.filter(({ holds }) => holds.approved + holds.rejected > 0)).toEqual([
    { at: new Date(midnight - DAY_MS).toISOString(), holds: { ...NONE, rejected: 1 } },
    { at: new Date(midnight).toISOString(), holds: { ...NONE, approved: 1 } },
  ]);
  expect((await admin.get("firewall/insights")).holds).toEqual({ ...NONE, pending: 1 });
});

test("waits are ranked over several chunks, with holds that share a millisecond", async ({
  admin,
  agent,
}) => {
  const at = Date.now() - 2 * DAY_MS;
  await copyHold(env, await agent.hold(), [
    ...alike(HOLDS_CHUNK + 499, { at, state: "approved", waitSeconds: 9.9 }),
    { at: at + 1, state: "approved", waitSeconds: 61 },
    ...alike(HOLDS_CHUNK, { at: at + 2, state: "rejected", waitSeconds: 3599 }),
    ...alike(500, { at: at + 3, state: "approved", waitSeconds: 90_000 }),
    ...alike(100, { at: at + 3, state: "expired" }),
  ]);
  const { holds, time_to_decision: waits } = await admin.get("firewall/insights");
  expect(holds).toEqual({ pending: 1, approved: 3000, rejected: 2000, expired: 100 });
  expect(waits).toMatchObject({ decisions: 5000, median_seconds: 1830, p90_seconds: 3599 });
  expect(waits.distribution.map((band) => band.decisions)).toEqual([2499, 0, 0, 1, 0, 2000, 0, 0, 500]);
});

test("a rule that still holds is always approved after 20 approvals, no rejection and few expiries", async ({
  workspace,
  admin,
}) => {
  const agent = await workspace.addAgent();
  const at = Date.now() - DAY_MS;
  const cases = {
    enough: [20, 0, 2],
    few: [19, 0, 0],
    vetoed: [99, 1, 0],
    ignored: [20, 0, 3],
    deleted: [30, 0, 0],
    relaxed: [40, 0, 0],
  };
  for (const [label, counts] of Object.entries(cases)) {
    const rule = await workspace.addRule({ label, tool_name_glob: label, verdict: "pending_approval" });
    const states = ["approved", "rejected", "expired"] as const;
    const holds = states.flatMap((state, index) => alike(counts[index], { at, state }));
    await copyHold(env, await agent.hold({ tool_name: label }), holds);
    if (label === "deleted") await admin.delete(`firewall/rules/${rule.id}`);
    if (label === "relaxed") await admin.put(`firewall/rules/${rule.id}`, { verdict: "audit" });
  }
  const { rules } = await admin.get("firewall/insights");
  expect(rules.map((rule) => [rule.rule_label, rule.policy_name, rule.always_approved])).toEqual([
    ["vetoed", "Production", false],
    ["relaxed", "Production", false],
    ["deleted", null, false],
    ["ignored", "Production", false],
    ["enough", "Production", true],
    ["few", "Production", false],
  ]);
});

test.for(["range=1y", "time_zone=Mars/Olympus"])("%s is refused by name", async (query, { admin }) => {
  const { status, body } = await admin.send("GET", `firewall/insights?${query}`);
  expect(status).toBe(400);
  expect(body.error.message).toContain(query.split("=")[0]);
});

test("created_after lists only later holds", async ({ admin, agent }) => {
  const { created_at } = await admin.approve(await agent.hold());
  const later = await agent.hold(prodWrite({ n: 1 }));
  expect(await admin.list(`firewall/approvals?state=all&created_after=${created_at}`)).toMatchObject([
    { id: later },
  ]);
});
