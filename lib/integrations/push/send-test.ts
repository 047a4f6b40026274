import { ApiError } from "@/lib/base/wire/error";
import { addSeconds } from "@/lib/base/wire/time";
import { now } from "@/lib/db/client";
import type { SignedIn } from "@/lib/features/access/sessions";
import { limitTests } from "@/lib/features/notifications/limit-tests";
import { TRY_MS } from "@/lib/features/outbox/attempt";
import { findDevice } from "./devices";
import { sendPush } from "./send";
import { deviceView, type DeviceView } from "./view";

const note = {
  title: "Notifications are on",
  body: "New holds that wait for you will appear here.",
  path: "/",
  tag: "test",
};

/** Goes round the outbox, because the person waits for the push service's answer. */
export async function sendTest(signedIn: SignedIn, idText: string): Promise<DeviceView> {
  const device = await findDevice(signedIn, idText);
  await limitTests(signedIn.user.email);
  const push = { note, expiresAt: addSeconds(now(), 60) };
  const { error } = await sendPush(device, push, AbortSignal.timeout(TRY_MS));
  if (error) throw new ApiError(502, "push_failed", `The test did not reach ${device.name}: ${error}.`);
  return deviceView(await findDevice(signedIn, idText), signedIn.sessionHash);
}
