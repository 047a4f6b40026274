import { RateLimiterMemory } from "rate-limiter-flexible";
import { ApiError } from "@/lib/base/wire/error";
import { addSeconds } from "@/lib/base/wire/time";
import { now } from "@/lib/db/client";
import type { SignedIn } from "@/lib/features/access/sessions";
import { TRY_MS } from "@/lib/features/outbox/attempt";
import { findDevice } from "./devices";
import { sendPush } from "./send";
import { deviceView, type DeviceView } from "./view";

const TESTS_A_MINUTE = 20;
const tests = new RateLimiterMemory({ points: TESTS_A_MINUTE, duration: 60 });

const note = {
  title: "Notifications are on",
  body: "New holds that wait for you will appear here.",
  path: "/",
  tag: "test",
};

/** Goes round the outbox, because the person waits for the push service's answer. */
export async function sendTest(signedIn: SignedIn, idText: string): Promise<DeviceView> {
  const device = await findDevice(signedIn, idText);
  await tests.consume(signedIn.user.id).catch(() => {
    throw new ApiError(429, "rate_limited", `You may send ${TESTS_A_MINUTE} tests a minute. Wait a moment.`);
  });
  const push = { note, expiresAt: addSeconds(now(), 60) };
  const { error } = await sendPush(device, push, AbortSignal.timeout(TRY_MS));
  if (error) throw new ApiError(502, "push_failed", `The test did not reach ${device.name}: ${error}.`);
  return deviceView(await findDevice(signedIn, idText), signedIn.sessionHash);
}
