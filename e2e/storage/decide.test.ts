import { describe, expect } from "vitest";
import { prodWrite } from "../support/agent";
import { test, times } from "../support/fixtures";
import { WEBHOOK_SECRET } from "../support/workspace";

const APPROVE = { decision: "approved" };

describe("the first decision wins", () => {
  test("when the console and the callback race", async ({ workspace, agent, admin }) => {
    await workspace.configure({ approval_webhook_secret: WEBHOOK_SECRET });
    const browser = await workspace.session();
    const id = await agent.hold();

    const replies = await times(12, async (index) =>
      index % 2 ? browser.approve(id) : (await workspace.callback(id, { decision: "rejected" })).body,
    );
    const winners = replies.filter((reply) => reply.already_resolved === false);
    expect(winners).toHaveLength(1);
    const { state, decided_via, decided_at } = winners[0];
    expect(decided_via).toBe(state === "approved" ? "console" : "callback");
    for (const reply of replies) expect(reply).toMatchObject({ state, decided_via, decided_at });
    const entries = await admin.list(`audit?target=${id}`);
    expect(entries.filter(({ action }) => /_(approve|reject)$/.test(action))).toHaveLength(1);
  });

  test("and a later one changes nothing", async ({ agent, admin }) => {
    const id = await agent.hold();
    await admin.reject(id, "First");
    expect(await admin.approve(id, "Second")).toMatchObject({
      already_resolved: true,
      state: "rejected",
      decision_reason: "First",
    });
  });
});

describe("agents cannot decide", () => {
  test("with their key, and no GET decides or claims", async ({ agent, admin }) => {
    const id = await agent.hold();
    expect((await agent.send("PATCH", `/api/workspace/firewall/approvals/${id}`, APPROVE)).status).toBe(401);
    expect((await agent.send("POST", `approvals/${id}/callback`, APPROVE)).status).toBe(401);
    for (const path of [`approvals/${id}/callback`, `approvals/${id}/cancel`, "evaluate"]) {
      expect((await agent.send("GET", `${path}?decision=approved`)).status, path).toBe(405);
    }
    await admin.send("GET", `firewall/approvals/${id}?decision=approved`);
    expect(await agent.poll(id)).toMatchObject({ state: "pending" });

    await admin.approve(id);
    await agent.poll(id);
    expect(await agent.poll(id)).toMatchObject({ claimable: true });
  });
});

describe("a rule's demands", () => {
  test("two approvals take two members", async ({ workspace, agent, admin, rule }) => {
    await admin.put(`firewall/rules/${rule.id}`, { approvals_required: 2 });
    const id = await agent.hold();

    await times(3, () => admin.send("PATCH", `firewall/approvals/${id}`, APPROVE));
    expect(await agent.poll(id)).toMatchObject({ state: "pending", votes: [{ decision: "approved" }] });
    expect(await agent.retry(id)).toMatchObject({ verdict: "pending_approval", approval_id: id });

    const second = await workspace.addMember("developer");
    expect(await second.approve(id)).toMatchObject({
      state: "approved",
      decided_by: { member_id: second.id },
    });
    expect(await agent.retry(id)).toMatchObject({ verdict: "allow" });
  });

  test("only named reviewers approve, and any developer rejects", async ({
    workspace,
    agent,
    admin,
    rule,
  }) => {
    const reviewer = await workspace.addMember("developer");
    await admin.put(`firewall/rules/${rule.id}`, { reviewers: [reviewer.email.toUpperCase()] });
    const [first, second] = await times(2, (sql) => agent.hold(prodWrite({ sql })));

    expect((await admin.send("PATCH", `firewall/approvals/${first}`, APPROVE)).status).toBe(403);
    expect(await reviewer.approve(first)).toMatchObject({ state: "approved" });
    expect(await admin.reject(second)).toMatchObject({ state: "rejected" });
  });

  test("neither the key's owner nor a callback gets round a ban on self-review", async ({
    workspace,
    admin,
    rule,
  }) => {
    await admin.put(`firewall/rules/${rule.id}`, { forbid_self_review: true });
    await workspace.configure({ approval_webhook_secret: WEBHOOK_SECRET });
    const id = await (await workspace.addAgent({ owner_email: workspace.email })).hold();

    expect((await admin.send("PATCH", `firewall/approvals/${id}`, APPROVE)).status).toBe(403);
    expect((await workspace.callback(id, APPROVE)).status).toBe(403);
    expect((await workspace.callback(id, { decision: "rejected" })).body).toMatchObject({
      state: "rejected",
    });
  });
});

describe("the queue", () => {
  test("lists pending holds oldest first, in pages, and filters them", async ({ agent, admin }) => {
    const ids = [];
    for (const run of ["a", "b", "c", "d", "the_needle"])
      ids.push(await agent.hold(prodWrite({}, { agent_run_id: run })));
    await admin.approve(ids[1]);
    const listed = async (query) => (await admin.list(`firewall/approvals?${query}`)).map(({ id }) => id);

    expect((await admin.get("firewall/approvals?limit=3")).data).toHaveLength(3);
    expect(await listed("limit=3")).toEqual(ids.toSpliced(1, 1));
    expect(await listed("state=approved")).toEqual([ids[1]]);
    expect(await listed("agent_run_id=c")).toEqual([ids[2]]);
    expect(await listed("q=E_NEEDL")).toEqual([ids[4]]);
    expect(await listed("q=%25")).toEqual([]);
    expect(await listed("q=db_write")).toEqual([]);
    expect(await listed("tool_name=docs.read")).toEqual([]);
    expect(await admin.get("/api/workspace")).toMatchObject({ pending_approvals: 4 });
  });

  test("tells an open console about a new hold", async ({ agent, admin }) => {
    const response = await fetch(`${admin.base}stream`, { headers: admin.headers });
    expect(response.headers.get("content-type")).toContain("text/event-stream");
    let seen = "";
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      if (!seen) await agent.hold();
      seen += chunk;
      if (seen.includes("data: approvals")) break;
    }
    expect(seen).toMatch(/data: ping[\s\S]*data: approvals/);
  });

  test("a test call is held under any policy, and passes once approved", async ({ admin }) => {
    const { approval_id } = await admin.post("firewall/test-call");
    expect(await admin.approve(approval_id)).toMatchObject({ is_test: true, tool_name: "db.write" });
    expect(await admin.post("firewall/test-call", { approval_id })).toMatchObject({
      verdict: "allow",
      reason_code: "approved",
    });
    expect(await admin.list("keys")).toEqual([]);
  });
});

describe("the calling key", () => {
  test("reports the outcome, once", async ({ workspace, agent, admin }) => {
    const id = await agent.hold();
    await admin.approve(id);
    await agent.retry(id);
    const report = (caller, status) =>
      caller.send("POST", `approvals/${id}/outcome`, { status, summary: "3 rows" });

    expect((await report(await workspace.addAgent(), "failed")).status).toBe(403);
    expect((await report(agent, "succeeded")).status).toBe(200);
    await report(agent, "failed");
    expect((await agent.poll(id)).outcome).toEqual({
      status: "succeeded",
      summary: "3 rows",
      at: expect.any(String),
    });
  });

  test("withdraws a pending hold, which then takes no decision", async ({ workspace, agent, admin }) => {
    const id = await agent.hold();
    expect((await (await workspace.addAgent()).send("POST", `approvals/${id}/cancel`)).status).toBe(403);
    expect(await agent.call("POST", `approvals/${id}/cancel`)).toMatchObject({
      state: "expired",
      ended_reason: "withdrawn",
    });
    expect(await admin.approve(id)).toMatchObject({ state: "expired", already_resolved: true });
  });

  test("withdraws an approval, which then opens nothing", async ({ agent, admin }) => {
    const id = await agent.hold();
    await admin.approve(id);
    expect(await agent.post(`approvals/${id}/cancel`)).toMatchObject({ state: "approved", claimable: false });
    expect(await agent.retry(id)).toMatchObject({ verdict: "pending_approval" });
  });
});
