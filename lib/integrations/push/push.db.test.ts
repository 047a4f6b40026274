import { randomUUID } from "node:crypto";
import { expect, inject, onTestFinished, test } from "vitest";
import { insertHolds, insertWorkspace, openTestDatabase } from "@/e2e/support/open-database";
import { startPushService } from "@/e2e/support/push-service";
import { db } from "@/lib/db/client";
import { write, writeIn } from "@/lib/db/write";
import { dropIdlePushChannels, syncPushChannel } from "@/lib/features/outbox/push-channel";
import { vapidKeys } from "./keys";
import { queueMissed, sendMissed } from "./missed";
import { sendPush } from "./send";
import { fingerprintOf, sealSubscription } from "./subscription";

openTestDatabase();

const stored = async () => (await db().instance.findFirstOrThrow()).pushKeysSealed;

test("callers that race at first use all get the one key pair, which is stored sealed", async () => {
  expect(await stored()).toBeNull();
  const raced = await Promise.all(Array.from({ length: 8 }, vapidKeys));
  const keys = await vapidKeys();
  expect(raced).toEqual(Array(8).fill(keys));
  expect(Buffer.from(await stored(), "base64").toString("latin1")).not.toContain(keys.privateKey);
});

const push = { note: { title: "", body: "", path: "/", tag: "" }, expiresAt: new Date(Date.now() + 60_000) };

/** A member with a device whose address the guard refuses, as after a change of DNS or of the allow list. */
async function insertDevice() {
  const service = await startPushService(inject("server"), "127.0.0.2");
  onTestFinished(service.stop);
  const { subscription } = service.subscribe();
  const [workspaceId, createdAt, sessionHash] = [await insertWorkspace(), new Date(), randomUUID()];
  return write(async ({ db }) => {
    const { id: userId } = await db.user.create({ data: { email: "a@example.com", name: "A", createdAt } });
    const member = await db.member.create({ data: { workspaceId, userId, role: "developer", createdAt } });
    await db.session.create({ data: { hash: sessionHash, userId, expiresAt: createdAt } });
    const sealed = {
      fingerprint: fingerprintOf(subscription),
      subscriptionSealed: sealSubscription(subscription),
    };
    const device = await db.pushDevice.create({ data: { ...sealed, sessionHash, name: "Phone", createdAt } });
    return { workspaceId, memberId: member.id, device };
  });
}

test("the guard judges each send, and a failing device keeps one delivery, until its hold ends", async () => {
  const { workspaceId, memberId, device } = await insertDevice();
  const signal = AbortSignal.timeout(60_000);
  const outcome = await sendPush(device, push, signal);
  expect(outcome).toEqual({ result: "retry", error: expect.stringContaining("is not a public address") });

  for (const id of await insertHolds(workspaceId, 2, new Date(Date.now() - 120_000))) {
    const digest = { workspace: { id: workspaceId }, holds: [{ id }], total: 1 };
    await queueMissed({ memberId, email: "a@example.com" }, digest, push, [{ device, outcome }]);
  }
  const rows = await db().outboxMessage.findMany({ where: { workspaceId }, orderBy: { id: "asc" } });
  expect(rows.map(({ status }) => status)).toEqual(["cancelled", "pending"]);
  expect((await sendMissed(rows[1], signal)).error).toBe("no hold was waiting for the member any more");
});

test("a workspace stops queueing for push once its last device has gone with its session", async () => {
  const { workspaceId, device } = await insertDevice();
  await writeIn(workspaceId, syncPushChannel);
  const afterSweep = () => dropIdlePushChannels().then(() => db().channel.count({ where: { workspaceId } }));
  expect(await afterSweep()).toBe(1);
  await write(({ db }) => db.session.delete({ where: { hash: device.sessionHash } }));
  expect(await afterSweep()).toBe(0);
});
