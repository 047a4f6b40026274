import { webhookHeaders } from "@/lib/base/crypto/signatures";
import { describeFailure } from "@/lib/base/outbound/describe-failure";
import { retryAfter } from "@/lib/base/outbound/retry-after";
import { outbound } from "@/lib/base/outbound/shared-client";
import type { OutboxMessage } from "@/lib/db/client";
import type { Attempt } from "@/lib/features/outbox/attempt";
import type { ChannelRow } from "@/lib/features/outbox/channel";
import { webhookSecret } from "@/lib/features/settings/view";

/** Sends to the URL, and signs with the secret, that the workspace has now. */
export async function sendWebhook(
  webhook: ChannelRow | null,
  message: OutboxMessage,
  signal: AbortSignal,
): Promise<Attempt> {
  const secret = webhookSecret(webhook);
  if (!secret || !webhook?.address) return { result: "cancelled", error: "the webhook was turned off" };
  const headers = {
    "Content-Type": "application/json",
    "User-Agent": "Holdpoint",
    "X-Orca-Event": message.event,
    ...webhookHeaders(secret, message.messageId, message.body, new Date()),
  };
  try {
    const response = await outbound().fetch(webhook.address, {
      method: "POST",
      headers,
      body: message.body,
      signal,
    });
    const { ok, status } = response;
    await response.body?.cancel();
    if (ok) return { result: "delivered", status };
    return {
      result: "retry",
      status,
      retryAfterSeconds: retryAfter(response.headers, new Date()),
      error: `the receiver answered ${status}${status < 400 ? ", and redirects are not followed" : ""}`,
    };
  } catch (error) {
    return { result: "retry", error: describeFailure(error) };
  }
}
