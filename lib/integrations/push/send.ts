import { createHash } from "node:crypto";
import { describeFailure } from "@/lib/base/outbound/describe-failure";
import { retryAfter } from "@/lib/base/outbound/retry-after";
import { outbound } from "@/lib/base/outbound/shared-client";
import { config } from "@/lib/base/runtime/config";
import { now, type PushDevice } from "@/lib/db/client";
import { write } from "@/lib/db/write";
import type { Attempt } from "@/lib/features/outbox/attempt";
import { vapidKeys } from "./keys";
import { webPush } from "./library";
import { subscriptionOf } from "./subscription";
import type { PushNote } from "./view";

/** Push services keep a message for four weeks at most. */
const LONGEST_TTL_SECONDS = 28 * 86_400;

export interface Push {
  note: PushNote;
  /** A device that is offline until then is not told. */
  expiresAt: Date;
}

/** VAPID wants a contact that is https: or mailto:, and Apple refuses one on localhost. */
function contact(): string {
  const { protocol, hostname, origin } = new URL(config().url);
  return protocol === "https:" && hostname !== "localhost" ? origin : "mailto:holdpoint@example.com";
}

async function post(device: PushDevice, { note, expiresAt }: Push, signal: AbortSignal): Promise<Response> {
  const secondsLeft = Math.ceil((expiresAt.getTime() - now().getTime()) / 1000);
  const { generateRequestDetails } = await webPush();
  const { endpoint, headers, body } = generateRequestDetails(subscriptionOf(device), JSON.stringify(note), {
    vapidDetails: { subject: contact(), ...(await vapidKeys()) },
    TTL: Math.min(Math.max(secondsLeft, 0), LONGEST_TTL_SECONDS),
    urgency: "high",
    // The push service reads this header, so it gets a hash and not the hold's id.
    topic: createHash("sha256").update(note.tag).digest("base64url").slice(0, 32),
  });
  return outbound().fetch(endpoint, { method: "POST", headers, body: new Uint8Array(body), signal });
}

const isGone = (status?: number): boolean => status === 404 || status === 410;

/** The reply's body is not read: it may quote the endpoint. */
function resultOf({ ok, status, headers }: Response): Attempt {
  if (ok) return { result: "delivered", status };
  if (isGone(status))
    return {
      result: "failed",
      status,
      error: "its subscription has ended, so the device was removed",
      isolated: true,
    };
  const error = `the push service answered ${status}`;
  if (status !== 408 && status !== 429 && status < 500) return { result: "failed", status, error };
  return { result: "retry", status, error, retryAfterSeconds: retryAfter(headers, now()) };
}

async function attempt(device: PushDevice, push: Push, signal: AbortSignal): Promise<Attempt> {
  try {
    const response = await post(device, push, signal);
    await response.body?.cancel();
    return resultOf(response);
  } catch (error) {
    return { result: "retry", error: describeFailure(error) };
  }
}

/** Tries once, and records on the device how that went. One whose subscription has ended is removed. */
export async function sendPush(device: PushDevice, push: Push, signal: AbortSignal): Promise<Attempt> {
  const outcome = await attempt(device, push, signal);
  // The browser may have renewed its subscription meanwhile.
  const where = { id: device.id, fingerprint: device.fingerprint };
  const data = outcome.error ? { lastError: outcome.error } : { lastError: null, lastSentAt: now() };
  await write(({ db }) =>
    isGone(outcome.status) ? db.pushDevice.deleteMany({ where }) : db.pushDevice.updateMany({ where, data }),
  );
  return outcome;
}
