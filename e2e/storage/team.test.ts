import { describe, expect } from "vitest";
import { prodWrite } from "../support/agent";
import { sharedServer, test, times } from "../support/fixtures";
import { sql } from "../support/storage";
import { HOLD_PROD_WRITES } from "../support/workspace";

const ids = (items) => items.map(({ id }) => id);

describe("a quorum", () => {
  test("counts each member once and resolves once, however the votes race", async ({
    workspace,
    admin,
    agent,
    rule,
  }) => {
    await admin.put(`firewall/rules/${rule.id}`, { approvals_required: 2 });
    const voters = [admin, ...(await times(2, () => workspace.addMember("developer")))];
    const [alone, together] = await times(2, (n) => agent.hold(prodWrite({ n })));

    await times(12, () => admin.approve(alone));
    expect(await agent.poll(alone)).toMatchObject({ state: "pending", votes: [{ decision: "approved" }] });

    const replies = await times(12, (n) => voters[n % 3].approve(together));
    expect(replies.filter((reply) => reply.state === "approved" && !reply.already_resolved)).toHaveLength(1);
    expect(new Set((await agent.poll(together)).votes.map(({ by }) => by.member_id)).size).toBe(2);
    expect(await admin.list("audit?action=firewall_approval_approve")).toHaveLength(1);
  });

  test.for(["demoted", "removed"])(
    "drops the vote of a member since %s",
    async (fate, { workspace, admin, agent, rule }) => {
      await admin.put(`firewall/rules/${rule.id}`, { approvals_required: 2 });
      const [id, member] = [await agent.hold(), await workspace.addMember("developer")];
      await member.approve(id);
      await (fate === "removed"
        ? admin.delete(`members/${member.id}`)
        : admin.put(`members/${member.id}`, { role: "viewer" }));
      expect(await admin.get(`firewall/approvals/${id}`)).toMatchObject({ lapsed_voters: [member.id] });
      expect(await admin.approve(id)).toMatchObject({ state: "pending", voted: true });
    },
  );
});

test("waiting_for_me leaves out what I cannot approve or have voted on", async ({
  workspace,
  admin,
  agent,
}) => {
  const other = await workspace.addMember("developer");
  const demands = {
    named: { reviewers: [other.email] },
    own: { forbid_self_review: true },
    two: { approvals_required: 2 },
  };
  for (const [name, demand] of Object.entries(demands))
    await workspace.addRule({ tool_name_glob: name, verdict: "pending_approval", ...demand });
  const owned = await workspace.addAgent({ owner_email: workspace.email });
  const [plain, named, own, notOwn, two] = [
    await agent.hold(),
    await agent.hold({ tool_name: "named" }),
    await owned.hold({ tool_name: "own" }),
    await agent.hold({ tool_name: "own" }),
    await agent.hold({ tool_name: "two" }),
  ];
  await admin.approve(two);
  expect(ids(await admin.list("firewall/approvals?waiting_for_me=true&limit=1"))).toEqual([plain, notOwn]);
  expect(ids(await other.list("firewall/approvals?waiting_for_me=true"))).toEqual([
    plain,
    named,
    own,
    notOwn,
    two,
  ]);
});

test("forty holds are decided at once, by id, with a result for each", async ({
  workspace,
  admin,
  agent,
}) => {
  await workspace.addRule({
    tool_name_glob: "named",
    verdict: "pending_approval",
    reviewers: ["else@example.com"],
  });
  const [unseen, rejected, ...held] = await times(42, (n) => agent.hold(prodWrite({ n })));
  const named = await agent.hold({ tool_name: "named" });
  await admin.reject(rejected);

  const { data } = await admin.post("firewall/approvals/bulk", {
    decision: "approved",
    reason: "CHG-7",
    ids: [rejected, named, "unknown", ...held, held[0]],
  });
  expect(data).toMatchObject([
    { id: rejected, already_resolved: true, approval: { state: "rejected" } },
    { id: named, error: { code: "cannot_approve" } },
    { id: "unknown", error: { code: "not_found" } },
    ...held.map((id) => ({
      id,
      already_resolved: false,
      approval: { state: "approved", decision_reason: "CHG-7" },
    })),
  ]);
  expect(ids(await admin.list("firewall/approvals"))).toEqual([unseen, named]);
  expect(await admin.list("audit?action=firewall_approval_approve")).toHaveLength(40);
});

describe("a grant", () => {
  const call = (n: unknown, fields = {}) => prodWrite({ n }, { conversation_id: "c1", ...fields });
  const granting = test.extend({
    rule: async ({ workspace }, use) =>
      use(await workspace.addRule({ ...HOLD_PROD_WRITES, allow_grants: true })),
  });

  granting("lets through exactly its uses, each audited", async ({ admin, agent }) => {
    await admin.grant(await agent.hold(call("first")), { minutes: 10, max_uses: 40 });
    const codes = (await times(45, (n) => agent.evaluate(call(n)))).map(
      (reply) => `${reply.verdict} ${reply.reason_code}`,
    );
    expect(codes.filter((code) => code === "allow granted")).toHaveLength(40);
    expect(await admin.list("firewall/approvals")).toHaveLength(5);
    expect(await admin.list("audit?action=firewall_grant_use")).toHaveLength(40);
    expect(await admin.list("firewall/grants")).toEqual([]);
  });

  granting(
    "covers no other key, conversation or unreadable call, no pending hold and no rejection",
    async ({ workspace, admin, agent }) => {
      const [first, pending, rejected] = await times(3, (n) => agent.hold(call(n)));
      await admin.reject(rejected);
      await admin.grant(first, { minutes: 10 });

      expect(await agent.evaluate(call("new"))).toMatchObject({ reason_code: "granted" });
      expect(await agent.hold(call(1))).toBe(pending);
      expect(await agent.evaluate(call(2))).toMatchObject({ reason_code: "approval_rejected" });
      await admin.post("firewall/skills", { name: "suspect", mode: "quarantine" });
      await (await workspace.addAgent()).hold(call("new"));
      await agent.hold(call("new", { conversation_id: "c2" }));
      for (const odd of [
        call(0, { arguments: { connection: ["prod"] } }),
        call(0, { skill_name: "suspect" }),
      ])
        await expect(admin.grant(await agent.hold(odd), { minutes: 1 })).rejects.toThrow("grant_not_allowed");
    },
  );

  granting.for(["revoked", "policy changed", "lapsed"])(
    "ends once %s",
    async (end, { workspace, admin, agent }) => {
      await admin.grant(await agent.hold(call(0)), { minutes: 1 });
      const [{ id, created_at, expires_at }] = await admin.list("firewall/grants");
      expect(Date.parse(expires_at) - Date.parse(created_at)).toBe(60_000);
      if (end === "revoked") await admin.delete(`firewall/grants/${id}`);
      else if (end === "lapsed")
        await sql(sharedServer.env, `UPDATE "Grant" SET "expiresAt" = "createdAt" WHERE "id" = ${id}`);
      else await workspace.addRule({ tool_name_glob: "other", verdict: "deny" });
      expect(await agent.evaluate(call(1))).toMatchObject({ verdict: "pending_approval" });
      expect(await admin.list("firewall/grants")).toEqual([]);
    },
  );

  granting("does not spend past a later cost cap", async ({ workspace, admin, agent }) => {
    await workspace.addRule({ verdict: "cap_cost", cap_cost_cents: 10, priority: 200 });
    await admin.grant(await agent.hold(call(0)), { minutes: 1 });
    expect(await agent.evaluate(call(1, { cost_cents: 6 }))).toMatchObject({ reason_code: "granted" });
    expect(await agent.evaluate(call(2, { cost_cents: 6 }))).toMatchObject({ reason_code: "cost_cap" });
  });

  test("needs a rule that allows it, which can have no other demands", async ({ admin, agent, rule }) => {
    const id = await agent.hold();
    await expect(admin.grant(id, { minutes: 1 })).rejects.toThrow("grant_not_allowed");
    await expect(admin.grant(id, { minutes: 481 })).rejects.toThrow("grant.minutes");
    await expect(
      admin.put(`firewall/rules/${rule.id}`, { allow_grants: true, approvals_required: 2 }),
    ).rejects.toThrow("allow_grants");
    expect(await agent.poll(id)).toMatchObject({ state: "pending" });
  });
});

test("a protected policy is changed by admins alone, by every route", async ({ workspace, admin, rule }) => {
  const developer = await workspace.addMember("developer");
  const policy = `firewall/policies/${rule.policy_id}`;
  const other = await developer.post("firewall/policies", { name: "Other" });
  await developer.put(policy, { default_verdict: "allow" });
  expect((await developer.send("PUT", policy, { protected: true })).status).toBe(403);
  await admin.put(policy, { protected: true });

  const attempts: [string, string, object?][] = [
    ...[{ protected: false }, { enabled: false }, { shadow_mode: true }].map(
      (body): [string, string, object] => ["PUT", policy, body],
    ),
    ["DELETE", policy],
    ["POST", `${policy}/restore`, { to_version: 1 }],
    ["POST", `${policy}/presets`, { preset: "payments" }],
    ["POST", "firewall/policies/apply", { policy: { name: "Production" } }],
    ["POST", "firewall/policies", { name: "Usurper", is_default: true }],
    ["PUT", `firewall/policies/${other.id}`, { is_default: true }],
    ["POST", "firewall/rules", { policy_id: rule.policy_id, verdict: "allow" }],
    ["PUT", `firewall/rules/${rule.id}`, { enabled: false }],
    ["DELETE", `firewall/rules/${rule.id}`],
  ];
  for (const attempt of attempts)
    expect((await developer.send(...attempt)).body.error?.code, attempt.join(" ")).toBe("policy_protected");
  expect(
    (await developer.send("PUT", `firewall/rules/${rule.id}`, { policy_id: other.id })).status,
  ).toBeGreaterThanOrEqual(400);

  await admin.post("firewall/policies/apply", { policy: { name: "Production" } });
  expect(await admin.get(policy)).toMatchObject({ protected: true, is_default: true });
});
