import { execFileSync } from "node:child_process";
import { Webhook } from "standardwebhooks";
import { describe, expect } from "vitest";
import { prodWrite } from "../support/agent";
import { freshWorkspace, sharedServer, test, times } from "../support/fixtures";
import { startReceiver } from "../support/receiver";
import { until } from "../support/wait";
import { signature, WEBHOOK_SECRET } from "../support/workspace";

function signWithOpenssl(input) {
  const digest = execFileSync("openssl", ["dgst", "-sha256", "-hmac", WEBHOOK_SECRET, "-r"], {
    input,
    encoding: "utf8",
  });
  return `sha256=${digest.split(" ")[0]}`;
}

const lastDelivery = (admin, wanted) =>
  until("the delivery's result", async () => (await admin.list("firewall/deliveries")).find(wanted));

describe.concurrent("the webhook", () => {
  test("is signed two ways, and a callback signed by openssl resolves the hold", async ({
    workspace,
    agent,
    rule,
    receiver,
  }) => {
    const { approval_id: id, request_id } = await agent.evaluate(prodWrite());
    const { headers, raw, body } = await receiver.messageFor(id);

    expect(body).toEqual({
      event: "firewall.approval.pending",
      workspace_id: workspace.id,
      occurred_at: (await agent.poll(id)).created_at.replace("Z", "000000Z"),
      data: {
        approval_id: id,
        approval_url: `${workspace.server.url}/approvals/${id}`,
        tool_name: "db.write",
        request_id,
        conversation_id: "",
        policy_id: rule.policy_id,
        rule_id: rule.id,
      },
    });
    expect(headers).toMatchObject({
      "content-type": "application/json",
      "x-orca-event": "firewall.approval.pending",
      "x-orca-signature": signWithOpenssl(raw),
    });
    expect(new Webhook(Buffer.from(WEBHOOK_SECRET).toString("base64")).verify(raw, headers)).toEqual(body);

    const decision = '{"decision":"approved","reason":"CHG-1","actor":"change desk"}';
    expect(
      (await workspace.callback(id, decision, signWithOpenssl(`${id}\n${decision}`))).body,
    ).toMatchObject({
      state: "approved",
      already_resolved: false,
      decided_via: "callback",
      decided_by: { member_id: null, name: "change desk" },
    });
    expect(await agent.retry(id)).toMatchObject({ verdict: "allow" });
  });

  test("carries only the events asked for", async ({ workspace, agent, admin, receiver }) => {
    await workspace.configure({
      approval_webhook_events: ["firewall.approval.approved", "firewall.approval.rejected"],
    });
    const [yes, no] = await times(2, (sql) => agent.hold(prodWrite({ sql })));
    await admin.approve(yes);
    await admin.reject(no);

    expect((await receiver.messageFor(yes, "firewall.approval.approved")).body.data.state).toBe("approved");
    expect((await receiver.messageFor(no, "firewall.approval.rejected")).body.data.state).toBe("rejected");
    expect(await admin.list("firewall/deliveries")).toHaveLength(2);
  });

  test("is retried unchanged, and a redirect is a failure", async ({ agent, admin, receiver }) => {
    receiver.respondWith((response) =>
      receiver.messages.length === 1
        ? response.writeHead(307, { location: "/elsewhere" }).end()
        : response.end(),
    );
    await agent.hold();

    expect(await lastDelivery(admin, ({ status }) => status === "delivered")).toMatchObject({
      attempts: 2,
      last_status: 200,
    });
    const [first, second] = receiver.messages;
    expect(second).toMatchObject({
      path: "/hook",
      raw: first.raw,
      headers: { "webhook-id": first.headers["webhook-id"] },
    });
  });

  test("verifies with a whsec_ secret, and is put off by Retry-After for an hour at most", async ({
    workspace,
    agent,
    admin,
    receiver,
  }) => {
    const secret = `whsec_${Buffer.alloc(32, "key").toString("base64")}`;
    await workspace.configure({ approval_webhook_secret: secret });
    receiver.respondWith((response) => response.writeHead(503, { "retry-after": "86400" }).end());
    const { raw, headers, body } = await receiver.messageFor(await agent.hold());
    expect(new Webhook(secret).verify(raw, headers)).toEqual(body);

    const delivery = await lastDelivery(admin, ({ last_status }) => last_status === 503);
    const hours = (Date.parse(delivery.next_attempt_at) - Date.parse(delivery.created_at)) / 3_600_000;
    expect([delivery.attempts, Math.floor(hours)]).toEqual([1, 1]);
  });

  test("about a hold stops once the hold is decided", async ({ agent, admin, receiver }) => {
    receiver.respondWith((response) => response.writeHead(500).end());
    const id = await agent.hold();
    await receiver.messageFor(id);
    await admin.approve(id);
    expect(await lastDelivery(admin, ({ status }) => status !== "pending")).toMatchObject({
      status: "cancelled",
    });
  });

  test("to an endpoint that hangs delays no hold and no other workspace", async ({
    agent,
    admin,
    receiver,
  }) => {
    const other = await freshWorkspace();
    const healthy = await startReceiver(sharedServer);
    await other.notify(healthy);
    await other.addRule();
    const otherAgent = await other.addAgent();
    receiver.respondWith(() => {});

    await times(40, (sql) => agent.hold(prodWrite({ sql })));
    await until("the first try", () => receiver.messages.length);
    await healthy.messageFor(await otherAgent.hold());
    await healthy.stop();
    expect((await admin.list("firewall/deliveries")).filter(({ last_error }) => last_error)).toEqual([]);
    await admin.put("firewall/settings", { approval_webhook_url: "" });
  });

  test("is not sent without a secret", async ({ workspace, agent, admin, receiver }) => {
    await workspace.configure({ approval_webhook_secret: "" });
    await agent.hold();
    expect((await admin.send("POST", "firewall/settings/test")).status).toBe(409);
    expect(await admin.list("firewall/deliveries")).toEqual([]);
    expect(receiver.messages).toEqual([]);
  });

  test("can be tested and sent again", async ({ admin, receiver }) => {
    const { id } = await admin.post("firewall/settings/test");
    await lastDelivery(admin, ({ status }) => status === "delivered");
    await admin.post(`firewall/deliveries/${id}/resend`);

    await until("the second message", () => receiver.messages.length === 2);
    for (const { headers, raw } of receiver.messages) {
      expect(headers["x-orca-signature"]).toBe(signature(WEBHOOK_SECRET, raw));
    }
  });
});

describe("the callback", () => {
  test("is signed over its raw bytes and its own approval's id", async ({ workspace, agent }) => {
    await workspace.configure({ approval_webhook_secret: WEBHOOK_SECRET });
    const [id, otherId] = await times(2, (sql) => agent.hold(prodWrite({ sql })));
    const raw = '{ "reason" :\t"Geprüft ✓ 承認",\r\n  "decision":"approved" }\n';
    const signed = signWithOpenssl(`${id}\n${raw}`);

    expect((await workspace.callback(otherId, raw, signed)).status).toBe(401);
    expect((await workspace.callback(id, raw, signWithOpenssl(raw))).status).toBe(401);
    expect((await workspace.callback(id, raw.trim(), signed)).status).toBe(401);
    expect((await workspace.callback(id, raw, signed)).body).toMatchObject({
      state: "approved",
      decision_reason: "Geprüft ✓ 承認",
    });
    expect(await agent.poll(otherId)).toMatchObject({ state: "pending" });
  });

  test("gets one 401 for no secret, a bad signature and an unknown id", async ({ workspace, agent }) => {
    const id = await agent.hold();
    const body = '{"decision":"approved"}';
    const noSecret = await workspace.callback(id, body, signature("", `${id}\n${body}`));
    expect(noSecret.status).toBe(401);
    await workspace.configure({ approval_webhook_secret: WEBHOOK_SECRET });

    for (const reply of [
      await workspace.callback(id, body, "sha256=00"),
      await workspace.callback(id, "not JSON", `sha256=${"é".repeat(64)}`),
      await workspace.callback("0".repeat(24), body),
    ]) {
      expect([reply.status, reply.body]).toEqual([401, noSecret.body]);
    }
    expect((await workspace.callback(id, { decision: "maybe" })).status).toBe(400);
  });

  test("can be turned off", async ({ workspace, agent }) => {
    await workspace.configure({ approval_webhook_secret: WEBHOOK_SECRET, approval_callback_enabled: false });
    const id = await agent.hold();
    expect((await workspace.callback(id, { decision: "approved" })).status).toBe(403);
    expect(await agent.poll(id)).toMatchObject({ state: "pending" });
  });
});
