import { expect, onTestFinished } from "vitest";
import { ageHolds } from "../../support/age-holds";
import { prodWrite } from "../../support/agent";
import { ownGate, test, times } from "../../support/fixtures";
import { startReceiver } from "../../support/receiver";
import { sql } from "../../support/storage";
import { until } from "../../support/wait";

const HOLDS = 80;
const EVENTS = ["firewall.approval.escalated", "firewall.approval.reminder"];

test("escalations and reminders happen once, across kills and two instances", async () => {
  const { server, workspace, admin, agent, rule } = await ownGate();
  const { env } = server;
  const [other, receiver] = await Promise.all([server.addInstance(), startReceiver(server)]);
  onTestFinished(receiver.stop);
  await workspace.notify(receiver, { approval_webhook_events: EVENTS });
  const lead = await workspace.addMember("reviewer");
  await admin.post("groups", { name: "leads", members: [lead.email] });
  await admin.put(`firewall/rules/${rule.id}`, {
    timeout_seconds: 4000,
    reviewers: [workspace.email],
    escalation: [
      { after_seconds: 1000, group: "leads" },
      { after_seconds: 2000, group: "directors" },
    ],
  });
  const ids = (await times(HOLDS, (n) => agent.hold(prodWrite({ n })))).sort();
  const rejected = await agent.hold();
  await admin.reject(rejected);
  expect(await lead.list("firewall/approvals")).toEqual([]);

  const column = async (query: string) => (await sql(env, query)).map(({ value }) => value).sort();
  const escalatedTo = (seconds: number) =>
    column(`SELECT "id" AS value FROM "Approval" WHERE "escalatedSeconds" >= ${seconds}`);
  const queued = (event: string, more = "") =>
    column(`SELECT "approvalId" AS value FROM "OutboxMessage" WHERE "event" = '${event}' ${more}`);
  const audited = async (group: string) =>
    (
      await column(`SELECT "targetJson" AS value FROM "AuditEntry"
        WHERE "action" = 'firewall_approval_escalate' AND "detailsJson" LIKE '%"${group}"%'`)
    )
      .map((target) => JSON.parse(target).id)
      .sort();

  // Both race for the first step, and die with part of the backlog taken.
  await ageHolds(env, 1000);
  await until("a first step", async () => (await escalatedTo(1000)).length > 0);
  await Promise.all([server.kill(), other.kill()]);
  const before = await escalatedTo(1000);
  expect(await audited("leads")).toEqual(before);
  expect(await queued(EVENTS[0])).toEqual(before);

  // The other two fall due while both are down. One dies again, and the other finishes.
  await ageHolds(env, 2000);
  await Promise.all([server.start(), other.start()]);
  await until("a second step", async () => (await escalatedTo(2000)).length > 0);
  await other.kill();
  await until("every step", async () => (await escalatedTo(2000)).length === HOLDS);

  for (const group of ["leads", "directors"]) {
    expect(await audited(group)).toEqual(ids);
    expect(await queued(EVENTS[0], `AND "groupName" = '${group}'`)).toEqual(ids);
  }
  expect(await queued(EVENTS[1])).toEqual(ids);
  const holds = await admin.list("firewall/approvals?state=pending&limit=200");
  expect(holds.map(({ steps }) => steps.map(({ group, queued }) => [group, queued]))).toEqual(
    Array(HOLDS).fill([
      ["leads", true],
      ["directors", true],
      [null, true],
    ]),
  );
  expect((await admin.get(`firewall/approvals/${rejected}`)).steps).toEqual([]);
  await until("a reminder to arrive", () => receiver.messages.some(({ body }) => body.event === EVENTS[1]));
  expect(await lead.approve(ids[0])).toMatchObject({ state: "approved" });
});
