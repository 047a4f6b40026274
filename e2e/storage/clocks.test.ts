import { describe, expect } from "vitest";
import { prodWrite } from "../support/agent";
import { test } from "../support/fixtures";
import { justAfter, until } from "../support/wait";

const seconds = (from, to) => (Date.parse(to) - Date.parse(from)) / 1000;

describe.concurrent("the clocks", () => {
  test("default to a day and an hour, and a rule overrides both", async ({ agent, admin, rule }) => {
    async function clocks(sql) {
      const approval = await admin.approve(await agent.hold(prodWrite({ sql })));
      return [
        seconds(approval.created_at, approval.expires_at),
        seconds(approval.decided_at, approval.use_by),
      ];
    }
    expect(await clocks("A")).toEqual([86_400, 3_600]);
    await admin.put(`firewall/rules/${rule.id}`, { timeout_seconds: 600, use_seconds: 60 });
    expect(await clocks("B")).toEqual([600, 60]);
  });

  test("a decision just after the deadline finds the hold expired", async ({ workspace, agent, admin }) => {
    await workspace.configure({ approval_timeout_seconds: 1 });
    const id = await agent.hold();
    await justAfter((await agent.poll(id)).expires_at);

    expect(await admin.approve(id)).toMatchObject({
      already_resolved: true,
      state: "expired",
      ended_reason: "timeout",
      claimable: false,
    });
    const retry = await agent.retry(id);
    expect(retry.verdict).toBe("pending_approval");
    expect(retry.approval_id).not.toBe(id);
    expect(await admin.list(`audit?action=firewall_approval_expire&target=${id}`)).toHaveLength(1);
  });

  test("an approval unused by its use-by time opens nothing", async ({ workspace, agent, admin }) => {
    await workspace.configure({ approval_use_seconds: 1 });
    const id = await agent.hold();
    await justAfter((await admin.approve(id)).use_by);

    const retry = await agent.retry(id);
    expect(retry.verdict).toBe("pending_approval");
    expect(retry.approval_id).not.toBe(id);
    expect(await agent.poll(id)).toMatchObject({ state: "approved", claimable: false, claimed_at: null });
  });

  test("a hold that nobody looks at expires, and the webhook says so", async ({
    workspace,
    agent,
    receiver,
  }) => {
    await workspace.configure({
      approval_timeout_seconds: 1,
      approval_webhook_events: ["firewall.approval.expired"],
    });
    const { body } = await receiver.messageFor(await agent.hold(), "firewall.approval.expired");
    expect(body.data.state).toBe("expired");
  });

  test("after the rejection cooldown the call is held again", async ({ workspace, agent, admin }) => {
    await workspace.configure({ rejection_cooldown_seconds: 1 });
    const rejected = await admin.reject(await agent.hold());

    await until("the cooldown to end", async () => (await agent.evaluate(prodWrite())).verdict !== "deny");
    const [hold] = await admin.list("firewall/approvals");
    expect(seconds(rejected.decided_at, hold.created_at)).toBeGreaterThanOrEqual(1);
  });
});

describe.concurrent("a waiting poll", () => {
  test("returns with the decision", async ({ agent, admin }) => {
    const id = await agent.hold();
    const waiting = agent.poll(id, 60);
    await agent.poll(id);
    await admin.reject(id, "No");
    expect(await waiting).toMatchObject({ state: "rejected", decision_reason: "No" });
  });

  test("returns when the hold expires", async ({ workspace, agent }) => {
    await workspace.configure({ approval_timeout_seconds: 1 });
    expect(await agent.poll(await agent.hold(), 60)).toMatchObject({ state: "expired" });
  });

  test("returns the pending approval when its own time is up", async ({ agent }) => {
    const id = await agent.hold();
    const started = Date.now();
    expect(await agent.poll(id, 1)).toMatchObject({ state: "pending" });
    expect(Date.now() - started).toBeGreaterThan(900);
  });
});
