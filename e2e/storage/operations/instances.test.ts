import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, inject, onTestFinished } from "vitest";
import { Agent, prodWrite } from "../../support/agent";
import { database, ownGate, test, times } from "../../support/fixtures";
import { newInstance } from "../../support/instance";
import { addMcpServer, connectMcp, startHeld } from "../../support/mcp-client";
import { Member } from "../../support/member";
import { startReceiver } from "../../support/receiver";
import { createStorage, sql } from "../../support/storage";
import { until } from "../../support/wait";

async function twoInstances() {
  const gate = await ownGate();
  const other = await gate.server.addInstance();
  const far = {
    agent: new Agent(other.url, gate.agent.key),
    admin: new Member(other.url, gate.admin.headers),
  };
  return { ...gate, far };
}

describe.runIf(database === "postgresql")("instances on one database", () => {
  test("wake each other's polls and consoles, and agree on claims and revocations", async () => {
    const { admin, agent, far } = await twoInstances();
    const id = await agent.hold();
    const stream = await fetch(`${far.admin.base}stream`, { headers: admin.headers });
    const hints = stream.body.pipeThrough(new TextDecoderStream()).getReader();
    await far.agent.poll(id);
    const poll = far.agent.poll(id, 55);
    await sleep(100);

    await admin.approve(id);
    // Without a notice the poll would look again after 5 s, and this other one would answer first.
    expect(
      await Promise.race([poll, far.agent.poll(await agent.hold(prodWrite({ n: 1 })), 3)]),
    ).toMatchObject({ state: "approved" });
    for (let heard = ""; !heard.includes("approvals");) heard += (await hints.read()).value;
    await hints.cancel();
    const replies = await times(20, (n) => (n % 2 ? agent : far.agent).retry(id));
    expect(replies.filter(({ verdict }) => verdict === "allow")).toHaveLength(1);

    await admin.delete(`keys/${agent.keyId}`);
    expect((await far.agent.send("POST", "evaluate", { tool_name: "docs.read" })).status).toBe(401);
    await sleep(1000);
    expect((await far.agent.send("GET", `approvals/${id}`)).status).toBe(401);
  });

  test("send each message and record each expiry once, and one carries on alone", async () => {
    const { server, workspace, agent, far } = await twoInstances();
    const receiver = await startReceiver(server);
    onTestFinished(receiver.stop);
    const expired = "firewall.approval.expired";
    await workspace.notify(receiver, { approval_timeout_seconds: 1, approval_webhook_events: [expired] });

    const ids = await times(40, (n) => (n % 2 ? agent : far.agent).hold(prodWrite({ n })));
    await until("every delivery", async () => {
      const deliveries = await far.admin.list("firewall/deliveries");
      return deliveries.filter(({ status }) => status === "delivered").length === 40;
    });
    ids.push(await agent.hold());
    await server.terminate();

    await receiver.messageFor(ids[40], expired);
    expect(receiver.messages.map(({ body }) => body.data.approval_id).sort()).toEqual(ids.sort());
    expect(await far.admin.list("audit?action=firewall_approval_expire")).toHaveLength(41);
  });

  test("pass on an MCP cancellation", async () => {
    const { server: first, admin, agent } = await ownGate();
    const second = await first.addInstance();
    const server = await addMcpServer(admin);
    let ended = false;
    const balance = async (url, init) => {
      if (init.body?.includes("notifications/cancelled"))
        return fetch(String(url).replace(first.url, second.url), init);
      const response = await fetch(url, init);
      if (init.body?.includes("tools/call"))
        response
          .clone()
          .text()
          .then(
            () => (ended = true),
            () => {},
          );
      return response;
    };
    const cancel = new AbortController();
    const { id } = await startHeld(await connectMcp(agent, "2025", { fetch: balance }), {
      signal: cancel.signal,
    });
    cancel.abort();
    await until("the call's stream to end", () => ended);
    await admin.approve(id);
    expect(await agent.poll(id)).toMatchObject({ claimable: true });
    expect(server.calls).toEqual([]);
  });

  test("migrate once when they start together", async () => {
    const storage = await createStorage(database, inject("clusterUrl"));
    const instances = await times(4, () => newInstance(storage.env));
    onTestFinished(() => Promise.all(instances.map(({ kill }) => kill())).then(storage.remove));

    await Promise.all(instances.map(({ start }) => start()));

    expect(await sql(storage.env, "SELECT name FROM _migrations WHERE name LIKE '0001%'")).toHaveLength(1);
    expect(await sql(storage.env, 'SELECT id FROM "Instance"')).toHaveLength(1);
  });
});
