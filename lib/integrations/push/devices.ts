import { whyRefused } from "@/lib/base/outbound/check-target";
import { config } from "@/lib/base/runtime/config";
import { ApiError, found } from "@/lib/base/wire/error";
import { pathId } from "@/lib/base/wire/fields";
import type { Deleted } from "@/lib/base/wire/page";
import { db, now, type PushDevice } from "@/lib/db/client";
import { write, writeIn } from "@/lib/db/write";
import { rolesThatCan } from "@/lib/features/access/roles";
import type { SignedIn } from "@/lib/features/access/sessions";
import { lockAccounts } from "@/lib/features/access/users";
import { syncPushChannel } from "@/lib/features/outbox/push-channel";
import { deviceName } from "./device-name";
import { vapidKeys } from "./keys";
import { fingerprintOf, sealSubscription, type Subscription } from "./subscription";
import { deviceView, type DeviceList, type DeviceView } from "./view";

const MAX_DEVICES = 10;

export async function listDevices({ user, sessionHash }: SignedIn): Promise<DeviceList> {
  const devices = await db().pushDevice.findMany({
    where: { session: { userId: user.id } },
    orderBy: { id: "asc" },
  });
  const { publicKey } = await vapidKeys();
  return { public_key: publicKey, data: devices.map((device) => deviceView(device, sessionHash)) };
}

export async function findDevice({ user }: SignedIn, idText: string): Promise<PushDevice> {
  const where = { id: pathId(idText, "device"), session: { userId: user.id } };
  return found(await db().pushDevice.findFirst({ where }), "device");
}

/** A device makes the server call an address of the person's choosing, which a viewer has no need of. */
async function requireDecider({ user }: SignedIn): Promise<void> {
  const where = { userId: user.id, role: { in: rolesThatCan("approvals:decide") } };
  if (await db().member.findFirst({ where, select: { id: true } })) return;
  throw new ApiError(
    403,
    "role_required",
    "Only those who may decide holds get notifications. Ask an admin.",
  );
}

async function requireReachable({ endpoint }: Subscription): Promise<void> {
  const reason = await whyRefused(new URL(endpoint), config().outboundAllow, config().proxy);
  if (reason === null) return;
  throw new ApiError(
    400,
    "endpoint_refused",
    `The server cannot call this browser's push service: ${reason}.`,
  );
}

async function syncWorkspaces({ user }: SignedIn): Promise<void> {
  for (const { workspaceId } of await db().member.findMany({ where: { userId: user.id } }))
    await writeIn(workspaceId, syncPushChannel);
}

/** A session has one device and an endpoint one owner, so this replaces whatever either had. */
export async function saveDevice(
  signedIn: SignedIn,
  subscription: Subscription,
  userAgent: string,
): Promise<DeviceView> {
  await requireDecider(signedIn);
  await requireReachable(subscription);
  const { user, sessionHash } = signedIn;
  const fingerprint = fingerprintOf(subscription);
  const data = {
    sessionHash,
    fingerprint,
    subscriptionSealed: sealSubscription(subscription),
    name: deviceName(userAgent),
  };
  const device = await write(async ({ db }) => {
    await lockAccounts(db);
    found(await db.session.findUnique({ where: { hash: sessionHash } }), "session");
    const own = { session: { userId: user.id } };
    const same = { OR: [{ sessionHash }, { fingerprint }] };
    const kept = await db.pushDevice.findFirst({ where: { ...own, ...same } });
    await db.pushDevice.deleteMany({ where: { ...same, id: { not: kept?.id } } });
    if (kept) return db.pushDevice.update({ where: { id: kept.id }, data });
    if ((await db.pushDevice.count({ where: own })) >= MAX_DEVICES) {
      const advice = `You have ${MAX_DEVICES} devices, which is the limit. Remove one first.`;
      throw new ApiError(409, "too_many_devices", advice);
    }
    return db.pushDevice.create({ data: { ...data, createdAt: now() } });
  });
  await syncWorkspaces(signedIn);
  return deviceView(device, sessionHash);
}

export async function removeDevice(signedIn: SignedIn, idText: string): Promise<Deleted> {
  const { id } = await findDevice(signedIn, idText);
  await write(({ db }) => db.pushDevice.deleteMany({ where: { id } }));
  await syncWorkspaces(signedIn);
  return { id, deleted: true };
}
