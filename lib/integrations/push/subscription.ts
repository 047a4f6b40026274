import { createHash, ECDH } from "node:crypto";
import { z } from "zod";
import { seal, unseal } from "@/lib/base/crypto/seal";
import { urlField } from "@/lib/base/wire/url";
import type { PushDevice } from "@/lib/db/client";

function isPublicKey(bytes: Buffer): boolean {
  try {
    return bytes.length === 65 && ECDH.convertKey(bytes, "prime256v1").length === 65;
  } catch {
    return false;
  }
}

/** Browsers give base64url, and some libraries plain or padded base64. Node reads them all. */
function keyField(isValid: (bytes: Buffer) => boolean, problem: string): z.ZodType<string, string> {
  return z
    .string()
    .max(100)
    .refine((text) => isValid(Buffer.from(text, "base64url")), problem)
    .transform((text) => Buffer.from(text, "base64url").toString("base64url"));
}

/** A browser's `PushSubscription` as JSON. Fields that a browser adds are ignored. */
export const subscriptionSchema = z.object({
  endpoint: urlField(["https:"]),
  keys: z.object({
    p256dh: keyField(isPublicKey, "must be an uncompressed P-256 public key, in base64url"),
    auth: keyField(({ length }) => length === 16, "must be 16 bytes, in base64url"),
  }),
});
export type Subscription = z.output<typeof subscriptionSchema>;

/** The endpoint is a secret, so a browser knows its own device by this hash. */
export function fingerprintOf({ endpoint }: Subscription): string {
  return createHash("sha256").update(endpoint).digest("hex");
}

export function sealSubscription(subscription: Subscription): string {
  return seal(JSON.stringify(subscription), `push device ${fingerprintOf(subscription)}`);
}

export function subscriptionOf({ subscriptionSealed, fingerprint }: PushDevice): Subscription {
  return JSON.parse(unseal(subscriptionSealed, `push device ${fingerprint}`)) as Subscription;
}
