import { describe, expect } from "vitest";
import { prodWrite } from "../support/agent";
import { sharedServer, test, times } from "../support/fixtures";
import { copyHold } from "../support/past-holds";

describe.concurrent("the shadow report", () => {
  test("counts only the calls judged in shadow mode", async ({ admin, agent, rule }) => {
    const shadow = (shadow_mode) => admin.put(`firewall/policies/${rule.policy_id}`, { shadow_mode });
    const pass = (count) => times(count, () => agent.evaluate({ tool_name: "docs.read" }));
    await pass(30);
    await shadow(true);
    await pass(1);
    await times(4, () => agent.evaluate(prodWrite()));
    await shadow(false);
    await agent.hold();
    await shadow(true);
    await pass(1);
    expect(await admin.get("firewall/shadow")).toMatchObject({ calls: 6, rules: [{ calls: 4 }] });
  });

  test("gives a restored rule one row, which leads to all its calls", async ({ admin, agent, rule }) => {
    const policy = `firewall/policies/${rule.policy_id}`;
    const { version } = await admin.put(policy, { shadow_mode: true });
    await agent.evaluate(prodWrite());
    await admin.delete(`firewall/rules/${rule.id}`);
    expect((await admin.get("firewall/shadow")).rules).toMatchObject([{ deleted_label: rule.label }]);
    await admin.post(`${policy}/restore`, { to_version: version });
    await agent.evaluate(prodWrite());

    const { rules } = await admin.get("firewall/shadow");
    expect(rules).toMatchObject([{ rule_label: rule.label, deleted_label: null, calls: 2 }]);
    expect(await admin.list(`firewall/events?rule_ids=${rules[0].rule_ids}`)).toHaveLength(2);
  });
});

describe.concurrent("Insights", () => {
  test.for([
    { waits: [0, 2, 32, 40], median_seconds: 17, p90_seconds: 40 },
    { waits: [1, 5, 40.25], median_seconds: 5, p90_seconds: 41 },
    { waits: [25_140], median_seconds: 25_140, p90_seconds: 25_140 },
  ])("sums up waits of $waits s", async ({ waits, ...figures }, { admin, agent }) => {
    const at = Date.now() - 86_400_000;
    const holds = waits.map((waitSeconds) => ({ at, state: "approved" as const, waitSeconds }));
    await copyHold(sharedServer.env, await agent.hold(), holds);
    expect((await admin.get("firewall/insights")).time_to_decision).toMatchObject(figures);
  });

  test("gives a rule one row through restores, and its namesake another", async ({
    workspace,
    admin,
    agent,
    rule,
  }) => {
    const policy = `firewall/policies/${rule.policy_id}`;
    await workspace.addRule({ label: rule.label, tool_name_glob: "mail.send", verdict: "pending_approval" });
    const { version } = await admin.get(policy);
    const restore = () => admin.post(`${policy}/restore`, { to_version: version });
    await agent.hold({ tool_name: "mail.send" });
    await agent.hold(prodWrite({ n: 1 }));
    for (const { id } of await admin.list(`firewall/rules?policy_id=${rule.policy_id}`))
      await admin.delete(`firewall/rules/${id}`);
    await restore();
    const { rule_id } = await agent.evaluate(prodWrite({ n: 2 }));
    await admin.put(`firewall/rules/${rule_id}`, { label: "renamed" });

    expect((await admin.get("firewall/insights")).rules).toMatchObject([
      { rule_id, rule_label: "renamed", policy_name: "Production", holds: { pending: 2 } },
      { rule_label: rule.label, policy_name: "Production", holds: { pending: 1 } },
    ]);
  });
});
