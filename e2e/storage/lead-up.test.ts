import { expect } from "vitest";
import { prodWrite } from "../support/agent";
import { test, times } from "../support/fixtures";

const NONE = { approved: 0, rejected: 0, expired: 0 };

test("a hold comes with its key's last calls in the run, and its rule's latest endings", async ({
  workspace,
  admin,
  agent,
}) => {
  await workspace.addRule({ label: "no drops", tools: ["db.drop"], verdict: "deny" });
  await workspace.addRule({ label: "deploys", tools: ["deploy"], verdict: "pending_approval" });
  await admin.reject(await agent.hold(prodWrite({ n: "too old to count" })));
  const ids = await times(18, (n) => agent.hold(prodWrite({ n })));
  await admin.post("firewall/approvals/bulk", { decision: "approved", ids });
  for (const n of [-1, -2]) await admin.reject(await agent.hold(prodWrite({ n })));

  const run = { agent_run_id: "run's" };
  for (const tool_name of ["first", "second", "db.drop", "last"]) await agent.evaluate({ tool_name, ...run });
  await (await workspace.addAgent({ name: "other" })).evaluate({ tool_name: "other.key", ...run });
  await agent.evaluate({ tool_name: "other.run", agent_run_id: "other", conversation_id: "chat" });
  const inRun = await agent.hold(prodWrite({ n: "in a run" }, run));
  await agent.hold({ tool_name: "deploy", conversation_id: "chat" });
  await agent.hold({ tool_name: "deploy", arguments: { alone: true } });
  await agent.evaluate({ tool_name: "later", ...run });

  const leadUps = (await admin.list("firewall/approvals?lead_up=true")).map(({ lead_up }) => lead_up);
  expect(leadUps).toMatchObject([
    {
      calls: [{ tool_name: "second" }, { tool_name: "db.drop", verdict: "deny" }, { tool_name: "last" }],
      rule_holds: { approved: 18, rejected: 2, expired: 0 },
    },
    { calls: [{ tool_name: "other.run" }], rule_holds: NONE },
    { calls: [], rule_holds: NONE },
  ]);
  expect((await admin.get(`firewall/approvals/${inRun}?lead_up=true`)).lead_up).toEqual(leadUps[0]);
  expect(await admin.get(`firewall/approvals/${inRun}`)).not.toHaveProperty("lead_up");
});

test("a full page of holds, each in a run of its own, gets its calls", async ({ admin, agent }) => {
  await agent.evaluate({ tool_name: "before", agent_run_id: "run-199" });
  await times(200, (n) => agent.hold(prodWrite({ n }, { agent_run_id: `run-${n}` })));
  const holds = await admin.list("firewall/approvals?lead_up=true&limit=200");
  expect(holds.filter(({ lead_up }) => lead_up.calls.length > 0)).toMatchObject([
    { agent_run_id: "run-199" },
  ]);
});

test("whoever may not read events is told of no other call or hold", async ({
  workspace,
  admin,
  agent,
  rule,
}) => {
  await admin.reject(await agent.hold(prodWrite({ n: 1 })));
  const [reviewer, developer] = [
    await workspace.addMember("reviewer"),
    await workspace.addMember("developer"),
  ];
  await admin.put(`firewall/rules/${rule.id}`, { reviewers: [reviewer.email] });
  const id = await agent.hold();
  expect((await developer.get(`firewall/approvals/${id}?lead_up=true`)).lead_up.rule_holds.rejected).toBe(1);
  for (const reader of [reviewer, await developer.createToken(["decide"])]) {
    const [listed] = await reader.list("firewall/approvals?lead_up=true");
    for (const view of [listed, await reader.get(`firewall/approvals/${id}?lead_up=true`)])
      expect([view.id, view.lead_up]).toEqual([id, undefined]);
  }
});
