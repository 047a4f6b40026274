import { createHash } from "node:crypto";
import { describe, expect } from "vitest";
import { prodWrite } from "../support/agent";
import { test } from "../support/fixtures";

const clause = (path, op, value) => ({ clauses: [{ path, op, value }] });

describe("judging a call", () => {
  test("a held call is approved, let through once and held again on replay", async ({
    agent,
    admin,
    rule,
  }) => {
    const held = await agent.evaluate(prodWrite({}, { conversation_id: "c1" }));
    expect(held).toMatchObject({
      verdict: "pending_approval",
      reason_code: "rule_matched",
      policy_id: rule.policy_id,
      policy_name: "Production",
      rule_id: rule.id,
      rule_label: "hold prod db writes",
      approval_id: expect.stringMatching(/^[0-9a-f]{24}$/),
      approval_state: "pending",
      approval_url: expect.stringContaining(held.approval_id),
      previous_approval_id: null,
    });
    const id = held.approval_id;
    expect(await agent.poll(id)).toMatchObject({
      state: "pending",
      tool_name: "db.write",
      args_hash: createHash("sha256").update('{"connection":"prod"}').digest("hex"),
      held_because:
        'Held because policy "Production", rule "hold prod db writes" matched: $.connection is "prod"',
      matched_clauses: [{ path: "$.connection", op: "eq", value: "prod", result: "true" }],
      request_id: held.request_id,
      conversation_id: "c1",
      key_id: agent.keyId,
      claimable: false,
      approvals_required: 1,
      votes: [],
      shown_args: null,
    });

    expect(await admin.approve(id, "Planned change")).toMatchObject({
      state: "approved",
      already_resolved: false,
      claimable: true,
      decided_via: "token",
      decision_reason: "Planned change",
    });
    expect(await agent.retry(id)).toMatchObject({ verdict: "allow", reason_code: "approved" });
    expect(await agent.poll(id)).toMatchObject({
      state: "approved",
      claimable: false,
      claimed_at: expect.any(String),
    });

    const replay = await agent.retry(id);
    expect(replay).toMatchObject({ verdict: "pending_approval", previous_approval_id: id });
    expect(await agent.poll(replay.approval_id)).toMatchObject({
      state: "pending",
      previous_approval_id: id,
    });
  });

  test("the key's policy comes before the default, and no policy means audit", async ({
    workspace,
    admin,
  }) => {
    const own = await admin.post("firewall/policies", { name: "Own", default_verdict: "deny" });
    const agent = await workspace.addAgent({ policy_id: own.id });
    const fallback = await admin.post("firewall/policies", {
      name: "Default",
      is_default: true,
      default_verdict: "allow",
    });
    expect(await agent.evaluate(prodWrite())).toMatchObject({
      verdict: "deny",
      reason_code: "default_verdict",
    });

    await admin.put(`firewall/policies/${own.id}`, { enabled: false });
    expect(await agent.evaluate(prodWrite())).toMatchObject({ verdict: "allow", policy_id: fallback.id });

    await admin.put(`firewall/policies/${fallback.id}`, { enabled: false });
    expect(await agent.evaluate(prodWrite())).toMatchObject({ verdict: "audit", reason_code: "no_policy" });
  });

  test("every judged call is an event, newest first", async ({ agent, admin }) => {
    const id = await agent.hold(prodWrite({}, { agent_run_id: "r1" }));
    await agent.evaluate({ tool_name: "docs.read", agent_run_id: "r2" });

    expect(await admin.list("firewall/events")).toMatchObject([
      { tool_name: "docs.read", verdict: "audit", key_name: "deploy-bot", approval_id: null },
      { tool_name: "db.write", verdict: "pending_approval", approval_id: id },
    ]);
    for (const filter of ["verdict=audit", "tool_name=docs.read", "agent_run_id=r2"]) {
      expect(await admin.list(`firewall/events?${filter}`), filter).toMatchObject([
        { tool_name: "docs.read" },
      ]);
    }
    expect(await admin.list("firewall/events?until=2000-01-01T00:00:00Z")).toEqual([]);
  });

  test("arguments may come as `args`, as JSON text or not at all", async ({ agent, admin }) => {
    const id = await agent.hold();
    expect(await agent.hold({ tool_name: "db.write", args: { connection: "prod" } })).toBe(id);
    expect(await agent.hold({ tool_name: "db.write", arguments: '{ "connection": "prod" }' })).toBe(id);

    await agent.evaluate({ tool_name: "db.write" });
    const [event] = await admin.list("firewall/events");
    expect(event.args_hash).toBe(createHash("sha256").update("{}").digest("hex"));
  });

  test("an amount that is text, unreadable or wrapped is still held", async ({ workspace, agent }) => {
    await workspace.addRule({
      label: "big",
      tool_name_glob: "pay",
      verdict: "pending_approval",
      args_match: clause("$.amount", "gt", 100),
    });
    const pay = (amount) => agent.evaluate({ tool_name: "pay", arguments: { amount } });

    expect(await pay("5000")).toMatchObject({ verdict: "pending_approval", reason_code: "rule_matched" });
    expect(await pay("5,000")).toMatchObject({ verdict: "pending_approval", reason_code: "cannot_tell" });
    expect(await pay([5000])).toMatchObject({ verdict: "pending_approval", reason_code: "cannot_tell" });
    expect(await pay(100)).toMatchObject({ verdict: "audit" });
  });

  test("cut-off arguments do not slip past a deny", async ({ workspace, agent }) => {
    await workspace.addRule({
      label: "no env",
      tool_name_glob: "fs.read",
      verdict: "deny",
      args_match: clause("$.path", "contains", ".env"),
    });
    expect(await agent.evaluate({ tool_name: "fs.read", arguments: '{"path":".env' })).toMatchObject({
      verdict: "deny",
    });
  });

  test("arguments never override the call's own fields", async ({ agent }) => {
    const id = await agent.hold(prodWrite({ tool_name: "docs.read" }));
    expect(await agent.poll(id)).toMatchObject({ tool_name: "db.write" });
  });

  test("a key named __proto__ is data like any other", async ({ agent }) => {
    const call = (args) => `{"tool_name":"db.write","arguments":${args}}`;
    expect(await agent.evaluate(call('{"__proto__":{"connection":"prod"}}'))).toMatchObject({
      verdict: "audit",
    });
    expect(await agent.hold(call('{"connection":"prod","__proto__":1}'))).not.toBe(await agent.hold());
  });
});
