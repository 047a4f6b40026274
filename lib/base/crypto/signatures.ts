import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import { Webhook } from "standardwebhooks";

function hmacHex(secret: string, ...parts: (string | Uint8Array)[]): string {
  const hmac = createHmac("sha256", secret);
  for (const part of parts) hmac.update(part);
  return hmac.digest("hex");
}

function sign(secret: string, ...parts: (string | Uint8Array)[]): string {
  return `sha256=${hmacHex(secret, ...parts)}`;
}

/** Compares digests, so that the time taken tells neither where the texts differ nor which is longer. */
export function safeEqual(a: string, b: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text, "utf16le").digest();
  return timingSafeEqual(digest(a), digest(b));
}

/** Both signatures of an outgoing message, each keyed with the secret's UTF-8 bytes. */
export function webhookHeaders(
  secret: string,
  messageId: string,
  body: string,
  now: Date,
): Record<string, string> {
  const standard = new Webhook(new TextEncoder().encode(secret), { format: "raw" });
  return {
    "X-Orca-Signature": sign(secret, body),
    "webhook-id": messageId,
    "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
    "webhook-signature": standard.sign(messageId, now, body),
  };
}

/** The approval's id is signed too, so a captured callback decides no other approval. */
export function verifyCallback(
  secret: string,
  approvalId: string,
  rawBody: Uint8Array,
  header: string | null,
): boolean {
  const matches = safeEqual(sign(secret, `${approvalId}\n`, rawBody), (header ?? "").trim().toLowerCase());
  return matches && secret !== "";
}

const SLACK_WINDOW_SECONDS = 300;

/** Slack's `v0` signature, over a timestamp within five minutes of `now`. */
export function verifySlack(secret: string, headers: Headers, rawBody: Uint8Array, now: Date): boolean {
  const timestamp = headers.get("x-slack-request-timestamp") ?? "";
  const expected = `v0=${hmacHex(secret, `v0:${timestamp}:`, rawBody)}`;
  const isFresh = Math.abs(now.getTime() / 1000 - Number(timestamp)) <= SLACK_WINDOW_SECONDS;
  return safeEqual(expected, headers.get("x-slack-signature") ?? "") && isFresh;
}
