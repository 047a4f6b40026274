import { expect } from "vitest";
import { sharedServer, test as base, times } from "../support/fixtures";
import { PASSWORD, signIn, signOut, withSession } from "../support/member";
import { DEVICES, startPushService, type PushService } from "../support/push-service";
import { plantSession } from "../support/session";
import { sql } from "../support/storage";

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
