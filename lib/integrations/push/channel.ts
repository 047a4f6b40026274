import { db, now, type Db, type PushDevice } from "@/lib/db/client";
import type { Recipient } from "@/lib/features/approvals/audience";
import type { Digest } from "@/lib/features/notifications/digest";
import type { PersonalChannel } from "@/lib/features/notifications/personal-channel";
import type { Attempt } from "@/lib/features/outbox/attempt";
import { HAS_DEVICE } from "@/lib/features/outbox/push-channel";
import { devicesOfMember, queueMissed, sendMissed, type Tried } from "./missed";
import { pushOf } from "./note";
import { sendPush, type Push } from "./send";

/** Once one device has a message, the others get this much longer before they are left to their own retries. */
const GRACE_MS = 3000;

async function reachableIn(from: Db, workspaceId: number): Promise<(memberId: number) => boolean> {
  const members = await from.member.findMany({ where: { workspaceId, ...HAS_DEVICE }, select: { id: true } });
  const ids = new Set(members.map(({ id }) => id));
  return (memberId) => ids.has(memberId);
}

async function tryAll(devices: PushDevice[], push: Push, signal: AbortSignal): Promise<Tried[]> {
  const stop = new AbortController();
  signal.addEventListener("abort", () => stop.abort(signal.reason), { once: true });
  signal.throwIfAborted();
  let grace: NodeJS.Timeout | undefined;
  const tryOne = async (device: PushDevice): Promise<Tried> => {
    const outcome = await sendPush(device, push, stop.signal);
    if (outcome.result === "delivered")
      grace ??= setTimeout(() => stop.abort(new DOMException("", "TimeoutError")), GRACE_MS);
    return { device, outcome };
  };
  return Promise.all(devices.map(tryOne)).finally(() => clearTimeout(grace));
}

/** No device has the message, so trying them all again repeats nothing. */
function allFailed(tried: Tried[]): Attempt {
  const error = tried.map(({ device, outcome }) => `${device.name}: ${outcome.error}`).join("; ");
  const [soonest] = tried
    .map(({ outcome }) => outcome)
    .filter(({ result }) => result === "retry")
    .sort((a, b) => (a.retryAfterSeconds ?? 0) - (b.retryAfterSeconds ?? 0));
  const isolated = tried.every(({ outcome }) => outcome.isolated);
  return { result: "failed", ...(soonest ?? tried[0]?.outcome), error, isolated };
}

async function send(to: Recipient, digest: Digest, signal: AbortSignal): Promise<Attempt> {
  const devices = await db().pushDevice.findMany({
    where: devicesOfMember(to.memberId),
    orderBy: { id: "asc" },
  });
  if (devices.length === 0) return { result: "cancelled", error: "the member had no device any more" };
  const push = pushOf(digest, now());
  const tried = await tryAll(devices, push, signal);
  const reached = tried.find(({ outcome }) => outcome.result === "delivered");
  if (!reached) return allFailed(tried);
  const missed = tried.filter(({ outcome }) => outcome.result !== "delivered");
  if (missed.length > 0) await queueMissed(to, digest, push, missed);
  return reached.outcome;
}

export const pushChannel: PersonalChannel = { kind: "push", reachableIn, send, sendOther: sendMissed };
