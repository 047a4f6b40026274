import { describe, expect } from "vitest";
import { prodWrite } from "../support/agent";
import { test, times } from "../support/fixtures";

const MAIL = { tool_name: "mail.send", arguments: { body: "Write to owner@example.com today" } };
const REDACT = { tool_name_glob: "mail.*", verdict: "sanitize", sanitize: { presets: ["email"] } };
const REDACTED = { body: "Write to [redacted:email] today" };
const cap = (cents, fields = {}) => ({ verdict: "cap_cost", cap_cost_cents: cents, ...fields });
const costing = (cents, run = "r1") => ({ tool_name: "llm.call", cost_cents: cents, agent_run_id: run });

test("sanitize answers with the arguments to use", async ({ workspace, agent }) => {
  await workspace.addRule(REDACT);
  expect(await agent.evaluate(MAIL)).toMatchObject({ verdict: "sanitize", arguments: REDACTED });
  expect(await agent.evaluate({ tool_name: "docs.read", arguments: MAIL.arguments })).not.toHaveProperty(
    "arguments",
  );
});

describe("a cost cap", () => {
  test("is not passed by calls that arrive together", async ({ workspace, agent }) => {
    await workspace.addRule(cap(100));
    const replies = await times(60, () => agent.evaluate(costing(7)));
    expect(replies.filter((reply) => reply.verdict === "audit")).toHaveLength(14);
    expect(replies.filter((reply) => reply.reason_code === "cost_cap")).toHaveLength(46);
    expect((await agent.evaluate(costing(2))).verdict).toBe("audit");
    expect((await agent.evaluate(costing(0.01))).verdict).toBe("deny");
  });

  test("counts each key and run apart, and what was spent before the rule", async ({ workspace, agent }) => {
    await agent.evaluate(costing(0.1));
    await workspace.addRule(cap(1));
    const verdicts = async (who, ...calls) => {
      const found = [];
      for (const call of calls) found.push((await who.evaluate(call)).verdict);
      return found;
    };
    expect(await verdicts(agent, costing(1), costing(0.2), costing(0.7), costing(1, "r2"))).toEqual([
      "deny",
      "audit",
      "audit",
      "audit",
    ]);
    expect(await verdicts(agent, costing(1, null), costing(1, null))).toEqual(["audit", "deny"]);
    expect(await verdicts(await workspace.addAgent(), costing(1))).toEqual(["audit"]);
  });

  test("meets a held call when it is claimed, even from a later rule", async ({
    workspace,
    admin,
    agent,
  }) => {
    await workspace.addRule(cap(100, { priority: 500 }));
    const [first, second] = ["a", "b"].map((sql) =>
      prodWrite({ sql }, { cost_cents: 60, agent_run_id: "r1" }),
    );
    const ids = [await agent.hold(first), await agent.hold(second)];
    for (const id of ids) await admin.approve(id);

    expect((await agent.retry(ids[0], first)).verdict).toBe("allow");
    expect(await agent.retry(ids[1], second)).toMatchObject({ verdict: "deny", reason_code: "cost_cap" });
    expect((await agent.poll(ids[1])).claimed_at).toBeNull();
  });
});

test("shadow mode holds nothing and tells nobody", async ({
  workspace,
  admin,
  agent,
  receiver: _receiver,
}) => {
  await admin.put(`firewall/policies/${await workspace.policyId()}`, { shadow_mode: true });
  const reply = await agent.evaluate(prodWrite());
  expect(reply).toMatchObject({ verdict: "audit", reason_code: "shadow", approval_id: null });
  expect(reply.reason).toMatch(/^\[shadow\] would pending_approval — /);
  expect([await admin.list("firewall/approvals"), await admin.list("firewall/deliveries")]).toEqual([[], []]);
});

describe("a skill", () => {
  const viaSkill = { ...MAIL, skill_name: "mailer" };
  const setMode = (admin, mode) =>
    admin.post("firewall/skills", { name: " mailer ", mode, show_args: ["$.body"] });

  test("in quarantine is held, and still sanitised once approved", async ({ workspace, admin, agent }) => {
    await workspace.addRule(REDACT);
    await setMode(admin, "quarantine");
    const held = await agent.evaluate(viaSkill);
    expect(held).toMatchObject({ verdict: "pending_approval", reason_code: "skill_quarantined" });
    expect(held).not.toHaveProperty("arguments");

    const { shown_args: shown } = await admin.approve(held.approval_id);
    expect(JSON.parse(shown[0].json)).toBe(REDACTED.body);
    const retried = await agent.retry(held.approval_id, viaSkill);
    expect(retried).toMatchObject({ verdict: "sanitize", reason_code: "approved", arguments: REDACTED });
  });

  test("once blocked is denied, whatever was approved and with no policy", async ({ workspace, admin }) => {
    const agent = await workspace.addAgent();
    await setMode(admin, "quarantine");
    const id = await agent.hold(viaSkill);
    await admin.approve(id);
    const skill = await setMode(admin, "block");
    expect(await agent.retry(id, viaSkill)).toMatchObject({ verdict: "deny", reason_code: "skill_blocked" });

    await admin.delete(`firewall/skills/${skill.id}`);
    expect((await agent.evaluate(viaSkill)).reason_code).toBe("no_policy");
  });
});
