import { describe, expect } from "vitest";
import { prodWrite } from "../support/agent";
import { freshWorkspace, test, times } from "../support/fixtures";

const DENY_DROPS = { label: "deny drops", tool_name_glob: "*.drop", verdict: "deny" };

async function totals(admin, query = "") {
  const sums = {};
  for (const { calls } of (await admin.get(`firewall/events/chart?${query}`)).hours) {
    for (const [verdict, count] of Object.entries(calls)) sums[verdict] = (sums[verdict] ?? 0) + count;
  }
  return sums;
}

describe.concurrent("events", () => {
  test("are listed and charted by the same filters", async ({ workspace, admin, agent, rule }) => {
    await workspace.addRule(DENY_DROPS);
    await agent.evaluate({ tool_name: "docs.read", agent_run_id: "r_1" });
    await agent.hold(prodWrite({}, { agent_run_id: "r_1" }));
    await times(2, () => agent.evaluate({ tool_name: "db.drop", conversation_id: "c_1" }));

    const all = { audit: 1, pending_approval: 1, deny: 2 };
    for (const [query, expected] of Object.entries({
      "": all,
      "verdict=pending_approval,deny": { pending_approval: 1, deny: 2 },
      "tool_name=db.drop": { deny: 2 },
      "agent_run_id=r_1": { audit: 1, pending_approval: 1 },
      "conversation_id=c_1": { deny: 2 },
      "rule_id=none": { audit: 1 },
      "shadow_verdict=deny": {},
      "since=2999-01-01": {},
      "until=2001-01-01": {},
      [`rule_id=${rule.id}`]: { pending_approval: 1 },
      [`key_id=${agent.keyId}`]: all,
      [`policy_id=${rule.policy_id}`]: all,
    })) {
      const listed = {};
      for (const { verdict } of (await admin.get(`firewall/events?${query}`)).data) {
        listed[verdict] = (listed[verdict] ?? 0) + 1;
      }
      expect([listed, await totals(admin, query)], query).toEqual([expected, expected]);
    }

    const run = "firewall/events?agent_run_id=r_1&order=asc&limit=1";
    const first = await admin.get(run);
    const second = await admin.get(`${run}&cursor=${first.next_cursor}`);
    expect([...first.data, ...second.data]).toMatchObject([
      { tool_name: "docs.read" },
      { tool_name: "db.write" },
    ]);

    const refused = await admin.send("GET", "firewall/events/chart?verdict=held");
    expect([refused.status, refused.body.error.message]).toEqual([400, expect.stringContaining("verdict")]);
    expect(await totals((await freshWorkspace()).admin)).toEqual({});
  });

  test("are counted once, however many readers race the calls", async ({ admin, agent }) => {
    await times(6, async () => {
      for (let round = 0; round < 5; round++) {
        await agent.evaluate({ tool_name: "docs.read" });
        await totals(admin);
      }
    });
    expect(await totals(admin)).toEqual({ audit: 30 });
    const [latest] = (await admin.get("firewall/events")).data;
    expect(await admin.list("firewall/tools")).toMatchObject([{ calls: 30, last_seen_at: latest.at }]);
  });

  test("give the tools seen, each with the rules in force that its calls can meet", async ({
    workspace,
    admin,
    agent,
    rule,
  }) => {
    const wide = await workspace.addRule({ label: "deny db", tool_name_glob: "db.*", verdict: "deny" });
    await workspace.addRule({ label: "never reached", tool_name_glob: "db.write", verdict: "allow" });
    const other = await admin.post("firewall/policies", { name: "Other" });
    await admin.post("firewall/rules", { ...DENY_DROPS, tool_name_glob: "docs.*", policy_id: other.id });
    for (const tool_name of ["docs.read", "db.write", "mail.send"]) await agent.evaluate({ tool_name });

    expect(await admin.list("firewall/tools")).toMatchObject([
      { tool_name: "mail.send", rules: [] },
      {
        tool_name: "db.write",
        rules: [
          { id: rule.id, verdict: "pending_approval", conditional: true },
          { id: wide.id, label: "deny db", conditional: false },
        ],
      },
      { tool_name: "docs.read", rules: [] },
    ]);
    const uncovered = "firewall/tools?uncovered=true&limit=1";
    const { next_cursor } = await admin.get(uncovered);
    expect(await admin.get(`${uncovered}&cursor=${next_cursor}`)).toMatchObject({
      data: [{ tool_name: "docs.read" }],
      next_cursor: null,
    });

    await workspace.addAgent({ policy_id: other.id });
    expect(await admin.get(uncovered)).toMatchObject({
      data: [{ tool_name: "mail.send" }],
      next_cursor: null,
    });
  });

  test("tell what each rule and the default verdict would have done in shadow mode", async ({
    workspace,
    admin,
    agent,
    rule,
  }) => {
    const drops = await workspace.addRule(DENY_DROPS);
    await agent.evaluate({ tool_name: "db.drop" });
    await admin.put(`firewall/policies/${rule.policy_id}`, { shadow_mode: true, default_verdict: "deny" });
    await times(3, () => agent.evaluate(prodWrite()));
    await times(2, () => agent.evaluate({ tool_name: "docs.read" }));
    await agent.evaluate({ tool_name: "db.drop" });
    await admin.delete(`firewall/rules/${drops.id}`);

    const report = await admin.get(`firewall/shadow?policy_id=${rule.policy_id}`);
    expect(report).toMatchObject({
      calls: 6,
      rules: [
        { rule_id: rule.id, rule_label: rule.label, verdict: "pending_approval", calls: 3 },
        { rule_id: null, verdict: "deny", calls: 2 },
        { rule_id: drops.id, rule_label: null, verdict: "deny", calls: 1 },
      ],
    });
    const held = (await admin.get("firewall/events?shadow_verdict=pending_approval")).data;
    expect(held).toMatchObject(Array(3).fill({ verdict: "audit", shadow_verdict: "pending_approval" }));
    const stranger = (await freshWorkspace()).admin;
    expect((await stranger.send("GET", `firewall/shadow?policy_id=${rule.policy_id}`)).status).toBe(404);
    expect(await admin.get("firewall/shadow")).toMatchObject({ policy_id: rule.policy_id });
    expect(report.days).toHaveLength(7);
    expect(report.rules[0].per_day).toEqual(
      report.days.map((day) => held.filter(({ at }) => at.startsWith(day)).length),
    );
  });
});
