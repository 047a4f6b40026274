import { createHash } from "node:crypto";
import { describe, expect } from "vitest";
import { canonicalJson } from "@/lib/base/json/write";
import { prodWrite } from "../support/agent";
import { test, times } from "../support/fixtures";

describe("the audit log", () => {
  test("has a decision's whole story in one entry", async ({ workspace, agent, admin, rule }) => {
    const id = await agent.hold();
    const { args_hash, decided_by } = await (await workspace.session()).approve(id, "Planned change");
    await agent.retry(id);
    await admin.delete(`firewall/rules/${rule.id}`);

    const [claim, decision] = await admin.list(`audit?target=${id}`);
    expect(claim).toMatchObject({
      action: "firewall_approval_claim",
      actor: { type: "key", name: "deploy-bot" },
    });
    expect(decision).toMatchObject({
      action: "firewall_approval_approve",
      actor: { type: "member", name: expect.stringContaining(decided_by.name) },
      details: {
        tool_name: "db.write",
        args_hash,
        policy_name: "Production",
        rule_label: rule.label,
        via: "console",
        reason: "Planned change",
      },
    });
  });

  test("records each change of configuration or access", async ({ workspace, agent, admin, rule }) => {
    const session = await workspace.session();
    const member = await workspace.addMember("viewer");
    const policy = { name: "Spare" };
    let [{ seq }] = await admin.list("audit");

    for (const change of [
      async () => Object.assign(policy, await admin.post("firewall/policies", policy)),
      () => admin.put(`firewall/policies/${policy.id}`, { enabled: false }),
      () => admin.delete(`firewall/policies/${policy.id}`),
      () => workspace.addRule(),
      () => admin.delete(`firewall/rules/${rule.id}`),
      () => workspace.configure({ approval_webhook_secret: "sixteen-characters" }),
      () => workspace.configure({ approval_webhook_secret: "sixteen-other-characters" }),
      () => workspace.addAgent(),
      () => admin.put(`keys/${agent.keyId}`, { name: "renamed" }),
      () => admin.post(`keys/${agent.keyId}/rotate`),
      () => admin.delete(`keys/${agent.keyId}`),
      () => member.createToken(["read"]),
      () => session.post("invitations", { email: "new@example.com", role: "viewer" }),
      () => admin.put(`members/${member.id}`, { role: "developer" }),
      () => admin.delete(`members/${member.id}`),
      () => admin.put("/api/workspace", { name: "Renamed" }),
    ]) {
      await change();
      const [latest] = (await admin.get("audit?limit=1")).data;
      expect(latest, String(change)).toMatchObject({ seq: ++seq, actor: { type: "member" } });
    }
  });

  test("shows a change's before and after, and filters", async ({ admin, rule }) => {
    await admin.put(`firewall/rules/${rule.id}`, { verdict: "deny" });
    expect(await admin.list("audit?action=firewall_rule_update")).toMatchObject([
      { details: { before: { verdict: "pending_approval" }, after: { verdict: "deny" } } },
    ]);
    expect(await admin.list("audit?since=2999-01-01T00:00:00Z")).toEqual([]);
    expect(await admin.list("audit?actor=nobody")).toEqual([]);
  });

  test("is one chain that a reader can recompute, even after writes at once", async ({ agent, admin }) => {
    await times(15, async (sql) => admin.approve(await agent.hold(prodWrite({ sql })), `Grund № ${sql}`));

    const entries = (await admin.list("audit?limit=7")).reverse();
    expect(entries.length).toBeGreaterThan(15);
    entries.forEach(({ hash, ...entry }, index) => {
      expect(entry.seq).toBe(index + 1);
      expect(hash).toBe(createHash("sha256").update(canonicalJson(entry)).digest("hex"));
      if (index > 0) expect(entry.prev_hash).toBe(entries[index - 1].hash);
    });
    expect(await admin.get("audit/status")).toEqual({
      entries: entries.length,
      head_hash: entries.at(-1).hash,
      intact: true,
      broken_at: null,
      problem: null,
      signed_through: entries.length,
      longest_unsigned_seconds: expect.any(Number),
      checked_at: expect.any(String),
    });
  });
});
