import { expect, onTestFinished } from "vitest";
import { ownGate, test } from "../support/fixtures";
import { startSlack } from "../support/slack";
import { until } from "../support/wait";

const listed = (admin, wanted) =>
  until("the deliveries", async () => {
    const rows = await admin.list("firewall/deliveries");
    return rows.length > 0 && rows.every(wanted) && rows;
  });
const finished = (admin) => listed(admin, ({ status }) => status !== "pending");

test("resending adds a delivery and leaves the first as it was", async ({ admin, agent, receiver }) => {
  const id = await agent.hold();
  const [first] = await finished(admin);
  const { approval, ...history } = first;
  await admin.post(`firewall/deliveries/${first.id}/resend`);
  await finished(admin);
  await admin.approve(id);
  await admin.post(`firewall/deliveries/${first.id}/resend`);

  expect(await finished(admin)).toMatchObject([
    { status: "cancelled" },
    { status: "delivered", attempts: 1, webhook_id: first.webhook_id },
    history,
  ]);
  expect(approval).toEqual({ tool_name: "db.write", state: "pending" });
  expect(receiver.messages.map(({ raw }) => raw)).toEqual(Array(2).fill(receiver.messages[0].raw));
});

test("a failing delivery keeps its tries and its error", async ({ admin, agent, receiver }) => {
  receiver.respondWith((response) => response.writeHead(500).end());
  const id = await agent.hold();
  const [failing] = await listed(admin, ({ attempts }) => attempts > 0);
  await admin.approve(id);
  await admin.post(`firewall/deliveries/${failing.id}/resend`);

  const first = (await finished(admin)).at(-1);
  expect(first).toMatchObject({
    status: "cancelled",
    last_status: 500,
    last_error: expect.stringContaining("500"),
  });
  expect(first.attempts).toBeGreaterThanOrEqual(failing.attempts);
});

test("Slack's deliveries are for admins", async () => {
  const slack = await startSlack();
  onTestFinished(slack.stop);
  const { workspace, admin } = await ownGate({ env: slack.env });
  await admin.put("slack", slack.addTeam().settings);
  const { id } = await admin.post("slack/test");
  const developer = await workspace.addMember("developer");

  expect((await developer.send("POST", `firewall/deliveries/${id}/resend`)).status).toBe(403);
  expect((await developer.send("GET", "firewall/deliveries?destination=slack")).status).toBe(403);
  expect(await developer.list("firewall/deliveries")).toEqual([]);
  const reader = await (await workspace.session()).createToken(["read"]);
  expect(await reader.list("firewall/deliveries?destination=slack")).toMatchObject([{ id }]);
  expect((await admin.send("POST", `firewall/deliveries/${id}/resend`)).status).toBe(200);
});
