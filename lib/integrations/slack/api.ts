import { z } from "zod";
import { describeFailure } from "@/lib/base/outbound/describe-failure";
import { retryAfter } from "@/lib/base/outbound/retry-after";
import { outbound } from "@/lib/base/outbound/shared-client";
import { config } from "@/lib/base/runtime/config";

export const SLACK_TRY_MS = 10_000;

const BAD_TOKEN = "Slack does not accept the bot token: copy it again from OAuth & Permissions";
const CAUSES = new Map([
  ["invalid_auth", BAD_TOKEN],
  ["token_revoked", BAD_TOKEN],
  ["token_expired", BAD_TOKEN],
  ["account_inactive", "the app was removed from Slack: install it again and save its new token"],
  ["channel_not_found", "Slack has no such channel, or it is private and the app has not been invited"],
  ["not_in_channel", "the app is not in the channel: invite it there with /invite"],
  ["is_archived", "the channel is archived"],
  ["restricted_action", "Slack's settings forbid the app to post in the channel"],
  ["missing_scope", "the app needs the scopes chat:write, users:read and users:read.email"],
  ["message_not_found", "the message was deleted in Slack"],
]);

const refusalSchema = z.object({ ok: z.literal(false), error: z.string().regex(/^\w{1,100}$/) });

/** Its message is for people, and holds no secret. */
export class SlackError extends Error {
  constructor(
    message: string,
    readonly details: { status?: number; code?: string; retryAfterSeconds?: number } = {},
  ) {
    super(message);
  }
}

async function exchange(token: string, method: string, form: URLSearchParams): Promise<unknown> {
  const response = await outbound().fetch(`${config().slackApiUrl}/${method}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/x-www-form-urlencoded" },
    body: form.toString(),
    signal: AbortSignal.timeout(SLACK_TRY_MS),
  });
  const { ok, status, headers } = response;
  if (ok) return response.json();
  await response.body?.cancel();
  if (status !== 429) throw new SlackError(`Slack answered ${status}`, { status });
  const retryAfterSeconds = retryAfter(headers, new Date()) ?? 60;
  throw new SlackError(`Slack asked for a pause of ${retryAfterSeconds} s`, { status, retryAfterSeconds });
}

/** One call of Slack's Web API, form-encoded because not every method reads JSON. Throws a `SlackError`. */
export async function callSlack<Shape extends z.ZodRawShape>(
  token: string,
  method: string,
  fields: Record<string, string | boolean | object>,
  expected: Shape,
): Promise<z.output<z.ZodObject<Shape>>> {
  const form = new URLSearchParams();
  for (const [name, value] of Object.entries(fields))
    form.set(name, typeof value === "string" ? value : JSON.stringify(value));
  const reply = await exchange(token, method, form).catch((error: unknown) => {
    if (error instanceof SlackError) throw error;
    throw new SlackError(`the request to Slack failed: ${describeFailure(error)}`);
  });
  const code = refusalSchema.safeParse(reply).data?.error;
  if (code) throw new SlackError(`${CAUSES.get(code) ?? "Slack refused"} (${code})`, { status: 200, code });
  const { data } = z.object(expected).safeParse(reply);
  if (!data) throw new SlackError(`Slack's answer to ${method} could not be read`, { status: 200 });
  return data;
}
