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

/** Standard Webhooks' libraries decode a `whsec_` secret, but receivers set up for 0.1.0 use its UTF-8 bytes. */
function standardKeys(secret: string): Uint8Array[] {
  const encoded = /^whsec_([A-Za-z\d+/]{2,}={0,2})$/.exec(secret.trim())?.[1];
  return [Buffer.from(secret), ...(encoded ? [Buffer.from(encoded, "base64")] : [])];
}

/** The headers that sign an outgoing message. */
export function webhookHeaders(
  secret: string,
  messageId: string,
  body: string,
  now: Date,
): Record<string, string> {
  const signers = standardKeys(secret).map((key) => new Webhook(key, { format: "raw" }));
  return {
    "X-Orca-Signature": sign(secret, body),
    "webhook-id": messageId,
    "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
    "webhook-signature": signers.map((signer) => signer.sign(messageId, now, body)).join(" "),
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
