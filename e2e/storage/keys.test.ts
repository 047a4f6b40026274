import { describe, expect } from "vitest";
import { Agent, prodWrite } from "../support/agent";
import { sharedServer, test, times } from "../support/fixtures";
import { justAfter } from "../support/wait";

const statusOf = async (agent) => (await agent.send("POST", "evaluate", { tool_name: "docs.read" })).status;

describe.concurrent("a key", () => {
  test("once rotated, keeps its approvals, and the old secret lasts through the overlap", async ({
    agent,
    admin,
  }) => {
    const id = await agent.hold();
    await admin.approve(id);
    const rotate = async (body) =>
      new Agent(sharedServer.url, (await admin.post(`keys/${agent.keyId}/rotate`, body)).key);

    const second = await rotate({});
    expect(await statusOf(agent)).toBe(200);
    expect(await second.retry(id)).toMatchObject({ verdict: "allow" });

    const third = await rotate({ overlap_seconds: 0 });
    expect(await Promise.all([agent, second, third].map(statusOf))).toEqual([401, 401, 200]);
  });

  test("once revoked, stops at once and takes its approvals with it", async ({ agent, admin }) => {
    const [pending, approved] = await times(2, (sql) => agent.hold(prodWrite({ sql })));
    await admin.approve(approved);
    await admin.delete(`keys/${agent.keyId}`);

    expect(await statusOf(agent)).toBe(401);
    expect(await admin.get(`firewall/approvals/${pending}`)).toMatchObject({
      state: "expired",
      ended_reason: "key_revoked",
    });
    expect(await admin.get(`firewall/approvals/${approved}`)).toMatchObject({
      claimable: false,
      claimed_at: null,
    });
    expect((await admin.send("POST", `keys/${agent.keyId}/rotate`, {})).status).toBeOneOf([404, 409]);
  });

  test("stops when it expires, and cannot then be rotated", async ({ agent, admin }) => {
    expect(await statusOf(agent)).toBe(200);
    const { expires_at } = await admin.put(`keys/${agent.keyId}`, {
      expires_at: new Date(Date.now() + 1500).toISOString(),
    });
    await statusOf(agent);
    await justAfter(expires_at);
    expect(await statusOf(agent)).toBe(401);
    const rotation = await admin.send("POST", `keys/${agent.keyId}/rotate`, {});
    expect([rotation.status, rotation.body.error.code]).toEqual([409, "key_expired"]);
  });

  test("loses a scope at once", async ({ agent, admin }) => {
    expect(await statusOf(agent)).toBe(200);
    expect(await admin.put(`keys/${agent.keyId}`, { scopes: ["relay"] })).toMatchObject({
      name: "deploy-bot",
    });
    expect(await statusOf(agent)).toBe(403);
  });

  test("with a rate limit is told when to come back", async ({ workspace }) => {
    const agent = await workspace.addAgent({ rate_limit_per_minute: 2 });
    const replies = await times(3, () => agent.send("POST", "evaluate", { tool_name: "docs.read" }));
    const [refused, ...others] = replies.sort((a, b) => b.status - a.status);

    expect([refused.status, ...others.map(({ status }) => status)]).toEqual([429, 200, 200]);
    expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
  });

  test("is listed by its prefix, with the policy in force", async ({ agent, admin, rule }) => {
    const [key] = await admin.list("keys");
    expect(key).toMatchObject({ id: agent.keyId, policy_id: null, policy_in_force: { id: rule.policy_id } });
    expect(agent.key.startsWith(key.prefix)).toBe(true);
    expect(key).not.toHaveProperty("key");
  });
});
