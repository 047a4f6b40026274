import { z } from "zod";
import type { PushDevice } from "@/lib/db/client";

export const deviceViewSchema = z
  .object({
    id: z.int(),
    name: z.string().describe('Such as "Chrome on Android".'),
    fingerprint: z.string().describe("The SHA-256 of its endpoint, in hex."),
    this_session: z.boolean().describe("Whether signing out of the asking session removes it."),
    created_at: z.iso.datetime(),
    last_sent_at: z.iso.datetime().nullable().describe("When its push service last accepted a message."),
    last_error: z.string().nullable().describe("Why the last try failed, if it did."),
  })
  .meta({ id: "Device" });
export type DeviceView = z.infer<typeof deviceViewSchema>;

export const deviceListSchema = z
  .object({
    public_key: z.string().describe("The `applicationServerKey` to subscribe with, in base64url."),
    data: z.array(deviceViewSchema),
  })
  .meta({ id: "DeviceList" });
export type DeviceList = z.infer<typeof deviceListSchema>;

export function deviceView(device: PushDevice, sessionHash: string): DeviceView {
  return {
    id: device.id,
    name: device.name,
    fingerprint: device.fingerprint,
    this_session: device.sessionHash === sessionHash,
    created_at: device.createdAt.toISOString(),
    last_sent_at: device.lastSentAt?.toISOString() ?? null,
    last_error: device.lastError,
  };
}

/** What a push carries, and the service worker shows. */
export interface PushNote {
  title: string;
  body: string;
  /** The console's page that a tap opens. */
  path: string;
  /** A note replaces an earlier one that has the same tag. */
  tag: string;
}
