import { expect, onTestFinished } from "vitest";
import { prodWrite } from "../../support/agent";
import { Api } from "../../support/api";
import { database, freshWorkspace, ownGate, sharedServer, test, times } from "../../support/fixtures";
import { sql } from "../../support/storage";
import { lockWorkspace, MIB, openRequests } from "../../support/strain";
import { until } from "../../support/wait";

test.runIf(database === "sqlite")("while SQLite is locked, reads are answered and calls wait", async () => {
  const { server, workspace, agent } = await ownGate();
  const id = await agent.hold();
  const unlock = await lockWorkspace(server.env, workspace.id);
  let answered = false;
  const waiting = agent.evaluate({ tool_name: "docs.read" }).finally(() => (answered = true));
  for (let n = 0; n < 20; n++) {
    await agent.get("/healthz");
    expect(await agent.poll(id)).toMatchObject({ state: "pending" });
  }
  expect(answered).toBe(false);

  // A write that has waited its 5 s is refused, and the next one gets its own 5 s.
  await expect(waiting).rejects.toThrow("answered 503");
  const next = agent.hold(prodWrite({ n: 2 }));
  await agent.get("/healthz");
  await unlock();
  await next;

  // Here, since it would refuse other tests' requests from this address on the shared server.
  const flood = openRequests(new Api(server.url), 20, "/api/setup", Buffer.alloc(MIB - 1, " "));
  onTestFinished(flood.close);
  await until("the refusals", () => flood.replies.length >= 4);
  expect(flood.replies[0]).toMatchObject({ status: 429, body: { error: { code: "too_many_bytes" } } });
  await agent.hold(prodWrite({ text: "x".repeat(MIB / 2) }));
});

test.runIf(database === "postgresql")(
  "decisions that wait in a locked workspace share one connection, and another workspace goes on",
  async ({ workspace, admin, agent }) => {
    const neighbour = await (await freshWorkspace()).addAgent();
    const ids = await times(12, (n) => agent.hold(prodWrite({ n })));
    const unlock = await lockWorkspace(sharedServer.env, workspace.id);
    onTestFinished(unlock);
    const decided = Promise.all(ids.map((id) => admin.approve(id)));
    const waiting = async () => {
      const query = "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_blocking_pids(pid) <> '{}'";
      return (await sql(sharedServer.env, query)).length;
    };
    await until("a decision to reach the lock", waiting);

    for (let n = 0; n < 10; n++) await neighbour.evaluate({ tool_name: "docs.read" });
    expect(await admin.list("firewall/approvals?state=pending")).toHaveLength(12);
    await unlock();
    expect((await decided).map(({ state }) => state)).toEqual(Array(12).fill("approved"));
  },
);
