import { describe, expect } from "vitest";
import { prodWrite } from "../support/agent";
import { test, times } from "../support/fixtures";
import { HOLD_PROD_WRITES } from "../support/workspace";

const ALLOWED = { verdict: "allow", reason_code: "approved" };
const HELD = { verdict: "pending_approval" };

async function approved(agent, admin, call?) {
  const id = await agent.hold(call);
  await admin.approve(id);
  return id;
}

function expectHeldAnew(reply, id) {
  expect(reply).toMatchObject(HELD);
  expect(reply.approval_id).not.toBe(id);
}

describe("an approval opens one call, once", () => {
  test("other arguments are held anew, and the same ones pass in any order", async ({ agent, admin }) => {
    const id = await approved(agent, admin, prodWrite({ sql: "A" }));
    expectHeldAnew(await agent.retry(id, prodWrite({ sql: "B" })), id);
    const reordered = { tool_name: "db.write", arguments: { sql: "A", connection: "prod" } };
    expect(await agent.retry(id, reordered)).toMatchObject(ALLOWED);
  });

  test("it is bound to the key, the tool and the skill", async ({ workspace, agent, admin }) => {
    await workspace.addRule({ ...HOLD_PROD_WRITES, tool_name_glob: "db.drop" });
    const id = await approved(agent, admin);

    expectHeldAnew(await (await workspace.addAgent()).retry(id), id);
    expectHeldAnew(await agent.retry(id, prodWrite({}, { tool_name: "db.drop" })), id);
    expectHeldAnew(await agent.retry(id, prodWrite({}, { skill_name: "other" })), id);
    expect(await agent.retry(id)).toMatchObject(ALLOWED);
  });

  test("of 50 retries at once, one passes and the rest share one new hold", async ({ agent, admin }) => {
    const id = await approved(agent, admin);
    const replies = await times(50, () => agent.retry(id));

    expect(replies.filter(({ verdict }) => verdict === "allow")).toHaveLength(1);
    const [hold, ...others] = await admin.list("firewall/approvals");
    expect(others).toEqual([]);
    expect(replies.filter(({ approval_id }) => approval_id === hold.id)).toHaveLength(49);
    expect(await admin.list("audit?action=firewall_approval_claim")).toHaveLength(1);
  });

  test("64-bit numbers one apart are different calls, shown with every digit", async ({
    workspace,
    agent,
    admin,
  }) => {
    await workspace.addRule({
      label: "users",
      tool_name_glob: "user.delete",
      verdict: "pending_approval",
      show_args: ["$.id"],
    });
    const call = (digits) => `{"tool_name":"user.delete","arguments":{"id":${digits}}}`;
    const id = await approved(agent, admin, call("9007199254740993"));

    expect((await admin.get(`firewall/approvals/${id}`)).shown_args).toMatchObject([
      { json: "9007199254740993" },
    ]);
    expectHeldAnew(await agent.retry(id, call("9007199254740992")), id);
    expect(await agent.retry(id, call("9007199254740993"))).toMatchObject(ALLOWED);
  });
});

describe("the retry header", () => {
  test("a pending approval holds the call under the same id", async ({ agent }) => {
    const id = await agent.hold();
    const retry = await agent.retry(id, prodWrite({}, { call_id: "another" }));
    expect(retry).toMatchObject({ ...HELD, approval_id: id, approval_state: "pending" });
  });

  test("a rejected approval denies, even once the policy would let the call pass", async ({
    workspace,
    agent,
    admin,
    rule,
  }) => {
    await workspace.configure({ rejection_cooldown_seconds: 0 });
    const id = await agent.hold();
    await admin.reject(id, "Not on a Friday");
    const denied = {
      verdict: "deny",
      reason_code: "approval_rejected",
      reason: expect.stringContaining("Not on a Friday"),
    };

    expect(await agent.retry(id)).toMatchObject(denied);
    await admin.delete(`firewall/rules/${rule.id}`);
    expect(await agent.retry(id)).toMatchObject(denied);
  });

  test("an approved one is claimed, even once the policy would let the call pass", async ({
    agent,
    admin,
    rule,
  }) => {
    const id = await approved(agent, admin);
    await admin.delete(`firewall/rules/${rule.id}`);

    expect(await agent.retry(id)).toMatchObject(ALLOWED);
    expect(await agent.retry(id)).toMatchObject({ verdict: "audit", previous_approval_id: id });
  });

  test("an unknown or malformed id counts as no header", async ({ agent }) => {
    const id = await agent.hold();
    for (const header of ["0".repeat(24), "not an id", ",,", "' OR 1=1 --"]) {
      expect(await agent.retry(header), header).toMatchObject({ ...HELD, approval_id: id });
    }
  });

  test("of several ids, only this call's is claimed", async ({ agent, admin }) => {
    const other = await approved(agent, admin, prodWrite({ sql: "other" }));
    const id = await approved(agent, admin);

    expect(await agent.retry(`${other}, ${id}`)).toMatchObject(ALLOWED);
    expect(await agent.poll(other)).toMatchObject({ claimable: true, claimed_at: null });
  });
});

describe("an approval lifts a hold and nothing else", () => {
  test("a deny added since wins, and leaves the approval unclaimed", async ({ workspace, agent, admin }) => {
    const id = await approved(agent, admin);
    await workspace.addRule({ label: "freeze", tool_name_glob: "db.*", verdict: "deny", priority: 1 });

    expect(await agent.retry(id)).toMatchObject({ verdict: "deny", rule_label: "freeze" });
    expect(await agent.poll(id)).toMatchObject({ claimed_at: null });
  });

  test("a rule that now asks for more approvals holds the call anew", async ({ agent, admin, rule }) => {
    const id = await approved(agent, admin);
    await admin.put(`firewall/rules/${rule.id}`, { approvals_required: 2 });

    const retry = await agent.retry(id);
    expectHeldAnew(retry, id);
    expect(await agent.poll(retry.approval_id)).toMatchObject({ approvals_required: 2 });
    expect(await agent.hold()).toBe(retry.approval_id);
    expect(await agent.poll(id)).toMatchObject({ rule_changed: true, claimed_at: null });
  });

  test("a rule that now names other reviewers holds the call anew", async ({
    workspace,
    agent,
    admin,
    rule,
  }) => {
    const id = await approved(agent, admin);
    const reviewer = await workspace.addMember("developer");
    await admin.put(`firewall/rules/${rule.id}`, { reviewers: [reviewer.email] });
    expectHeldAnew(await agent.retry(id), id);
  });

  test("a rule that now forbids self-review holds the call anew", async ({ workspace, admin, rule }) => {
    const agent = await workspace.addAgent({ owner_email: workspace.email });
    const id = await approved(agent, admin);
    await admin.put(`firewall/rules/${rule.id}`, { forbid_self_review: true });
    expectHeldAnew(await agent.retry(id), id);
  });

  test("an edit that asks for nothing more keeps the approval good", async ({
    workspace,
    agent,
    admin,
    rule,
  }) => {
    const id = await approved(agent, admin);
    await admin.put(`firewall/rules/${rule.id}`, { label: "renamed", reviewers: [workspace.email] });

    expect(await agent.poll(id)).toMatchObject({ rule_label: "hold prod db writes", rule_changed: true });
    expect(await agent.retry(id)).toMatchObject(ALLOWED);
  });
});

describe("repeats", () => {
  test("one call sent at once and in turn is one approval and one webhook", async ({
    agent,
    admin,
    receiver,
  }) => {
    const ids = await times(20, () => agent.hold());
    for (let turn = 0; turn < 20; turn++) ids.push(await agent.hold());

    expect(new Set(ids).size).toBe(1);
    await receiver.messageFor(ids[0]);
    expect(await admin.list("firewall/approvals")).toHaveLength(1);
    expect(await admin.list("firewall/deliveries")).toHaveLength(1);
    expect(receiver.messages).toHaveLength(1);
  });

  test("calls with different call ids are decided apart", async ({ agent, admin }) => {
    const [first, second] = [prodWrite({}, { call_id: "1" }), prodWrite({}, { call_id: "2" })];
    const [firstId, secondId] = [await agent.hold(first), await agent.hold(second)];
    await admin.approve(firstId);
    await admin.reject(secondId);

    expect(await agent.retry(secondId, second)).toMatchObject({ verdict: "deny" });
    expect(await agent.retry(firstId, first)).toMatchObject(ALLOWED);
  });

  test("another conversation or run is another approval", async ({ agent }) => {
    const provenances = [{}, { conversation_id: "x" }, { agent_run_id: "x" }];
    const ids = await Promise.all(provenances.map((fields) => agent.hold(prodWrite({}, fields))));
    expect(new Set(ids).size).toBe(3);
  });

  test("a repeat without the header claims nothing", async ({ agent, admin }) => {
    const id = await approved(agent, admin);
    expect(await agent.evaluate(prodWrite())).toMatchObject({
      ...HELD,
      approval_id: id,
      approval_state: "approved",
    });
    expect(await agent.poll(id)).toMatchObject({ claimable: true });
  });

  test("a rejected call sent again is denied with the reviewer's reason", async ({ agent, admin }) => {
    await admin.reject(await agent.hold(), "Use staging");

    expect(await agent.evaluate(prodWrite({}, { call_id: "again" }))).toMatchObject({
      verdict: "deny",
      reason_code: "approval_rejected",
      reason: expect.stringContaining("Use staging"),
    });
    expect(await admin.list("firewall/approvals")).toEqual([]);
    expect(await agent.evaluate(prodWrite({ sql: "another call" }))).toMatchObject(HELD);
  });
});
