import { expect } from "vitest";
import { prodWrite } from "../support/agent";
import { freshWorkspace, sharedServer, test as base, times } from "../support/fixtures";
import { PASSWORD, signIn, signOut, withSession } from "../support/member";
import { DEVICES, startPushService, type PushService } from "../support/push-service";
import { plantSession } from "../support/session";
import { sql } from "../support/storage";
import { until } from "../support/wait";

const test = base.extend<{ service: PushService }>({
  // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern
  service: async ({}, use) => {
    const service = await startPushService(sharedServer);
    await use(service);
    service.stop();
  },
});

const { url, env } = sharedServer;
const anotherBrowser = async ({ email }) => withSession(url, await plantSession(sharedServer, email));
const idsOf = async (session) => (await session.get(DEVICES)).data.map(({ id }) => id);

test("a test is signed and encrypted, its failure is kept, and a gone device is dropped", async ({
  workspace,
  service,
}) => {
  const member = await workspace.addMember("developer");
  const device = await service.addDevice(member);
  const sendTest = () => member.send("POST", `${DEVICES}/${device.id}/test`);
  expect((await sendTest()).body).toMatchObject({ last_sent_at: expect.any(String), last_error: null });
  expect((await device.push(0)).note.title).toBe("Notifications are on");

  const secret = new URL(device.subscription.endpoint).pathname;
  device.respond = (response) => response.writeHead(403).end(`no such sender for ${secret}`);
  const refused = await sendTest();
  expect([refused.status, refused.body.error.message]).toEqual([
    502,
    expect.stringContaining("answered 403"),
  ]);
  const list = await member.get(DEVICES);
  expect(list.data[0].last_error).toBe("the push service answered 403");
  expect(JSON.stringify([refused.body, list, await sql(env, 'SELECT * FROM "PushDevice"')])).not.toContain(
    secret,
  );

  device.respond = (response) => response.writeHead(410).end();
  expect((await sendTest()).body.error.message).toContain("the device was removed");
  expect(await idsOf(member)).toEqual([]);

  const outside = await startPushService(sharedServer, "127.0.0.2");
  const guarded = await member.send("POST", DEVICES, outside.subscribe().subscription).finally(outside.stop);
  expect([guarded.status, guarded.body.error.code]).toEqual([400, "endpoint_refused"]);
});

test("a browser has one device, a device one owner, and an account ten", async ({ workspace, service }) => {
  const [member, other] = await times(2, () => workspace.addMember("developer"));
  const first = await service.addDevice(member);
  const renewed = await service.addDevice(member);
  expect([renewed.id, await idsOf(member)]).toEqual([first.id, [first.id]]);
  await other.post(DEVICES, renewed.subscription);
  expect([await idsOf(member), (await idsOf(other)).length]).toEqual([[], 1]);

  const browsers = await times(12, () => anotherBrowser(member));
  const replies = await Promise.all(
    browsers.map((each) => each.send("POST", DEVICES, service.subscribe().subscription)),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([...Array(10).fill(200), 409, 409]);
});

test("a device outlives its session's expiry, but not signing out or a new password", async ({
  workspace,
  service,
}) => {
  const member = await workspace.addMember("developer");
  const phone = await service.addDevice(member);
  await sql(
    env,
    `UPDATE "Session" SET "expiresAt" = ${env.DATABASE_URL ? "'2020-01-01'" : 0}
    WHERE hash = (SELECT "sessionHash" FROM "PushDevice" WHERE id = ${phone.id})`,
  );
  expect((await member.send("GET", DEVICES)).status).toBe(401);
  const cookie = await signIn(url, member.email);
  const again = withSession(url, cookie);
  expect((await again.get(DEVICES)).data).toMatchObject([{ id: phone.id, this_session: false }]);
  expect(await again.post(DEVICES, phone.subscription)).toMatchObject({ id: phone.id, this_session: true });

  const desk = await anotherBrowser(member);
  const { id } = await service.addDevice(desk);
  await signOut(url, cookie);
  expect(await idsOf(desk)).toEqual([id]);
  await desk.post("/api/me/password", { current_password: PASSWORD, new_password: `${PASSWORD} staple` });
  expect(await idsOf(await anotherBrowser(member))).toEqual([]);
});

const pushesIn = ({ admin }) => admin.list("firewall/deliveries?destination=push");

test("a hold reaches each device once, whatever the member's other devices do", async ({
  workspace,
  agent,
  service,
}) => {
  const [member, alone] = await times(2, () => workspace.addMember("developer"));
  const [good, busy, gone, silent] = await times(4, async () =>
    service.addDevice(await anotherBrowser(member)),
  );
  const only = await service.addDevice(alone);
  const failOnce = (device, status: number) => (response) =>
    response.writeHead(device.pushes.length === 1 ? status : 201).end();
  busy.respond = failOnce(busy, 429);
  only.respond = failOnce(only, 503);
  gone.respond = (response) => response.writeHead(404).end();
  silent.respond = (response) => silent.pushes.length > 1 && response.writeHead(500).end();

  const id = await agent.hold(prodWrite({ sql: "DROP TABLE plans" }));
  const { note, headers } = await good.push(0);
  const path = `/approvals/${id}`;
  expect(note).toEqual({
    title: "Approval needed: db.write",
    body: "Acme · hold prod db writes · key deploy-bot",
    path,
    tag: path,
  });
  expect([headers.urgency, Math.round(headers.ttl / 3600)]).toEqual(["high", 24]);
  expect(await busy.push(1)).toMatchObject({ note, headers: { topic: headers.topic } });
  const rows = await until("the retries", async () => {
    const all = await pushesIn(workspace);
    return all.filter(({ attempts }) => attempts === 2).length === 3 && all;
  });
  const own = `${member.email} (A browser)`;
  expect(rows.map((row) => [row.recipient, row.status, row.last_status, row.approval_id]).sort()).toEqual(
    [
      [member.email, "delivered", 201, id],
      [alone.email, "delivered", 201, id],
      [own, "delivered", 201, id],
      [own, "failed", 404, id],
      [own, "pending", 500, id],
    ].sort(),
  );
  expect(JSON.stringify(rows)).not.toContain("/send/");
  expect([good, busy, gone, only].map(({ pushes }) => pushes.length)).toEqual([1, 2, 1, 2]);
  expect(await idsOf(member)).not.toContain(gone.id);

  await workspace.admin.delete(`members/${member.id}`);
  const waiting = rows.find(({ status }) => status === "pending");
  await workspace.admin.post(`firewall/deliveries/${waiting.id}/resend`);
  const ended = await until("the end of its retries", async () =>
    (await pushesIn(workspace)).find(({ status }) => status === "cancelled"),
  );
  expect(ended.last_error).toContain("the member had left");
});

test("a device serves a workspace that its owner joins later", async ({ workspace, service }) => {
  const member = await workspace.addMember("developer");
  const device = await service.addDevice(member);
  const other = await freshWorkspace({ name: "Other" });
  await other.admit("developer", member.email);
  await other.addRule();
  await (await other.addAgent()).hold();
  expect((await device.push(0)).note.body).toMatch(/^Other · /);
});
