import { z } from "zod";
import { seal } from "@/lib/base/crypto/seal";
import { difference } from "@/lib/base/json/difference";
import { ApiError, invalid } from "@/lib/base/wire/error";
import { expectedField, refuseChanged } from "@/lib/base/wire/expected";
import { readOnly } from "@/lib/base/wire/fields";
import type { Workspace } from "@/lib/db/client";
import { writeIn, type Tx } from "@/lib/db/write";
import type { Caller } from "@/lib/features/access/caller";
import { audit } from "@/lib/features/audit/record";
import { cancellation } from "@/lib/features/outbox/attempt";
import { canSendToSlack, SLACK_DISCONNECTED } from "@/lib/features/outbox/enqueue";
import { callSlack, SlackError } from "./api";
import { slackSecretOwner, slackSettings, slackView, type SlackView } from "./view";

const CHANNEL_ID =
  /^(?:https:\/\/[\w.-]+\.slack\.com\/(?:archives|client\/\w+)\/)?([CG][A-Z\d]{8,})(?:[/?].*)?$/;
const NO_ERROR = { slackError: null, slackErrorAt: null };

const pasted = z.string().trim().max(255);
const channelField = pasted
  .transform((text) => CHANNEL_ID.exec(text)?.[1] ?? `#${text.replace(/^#/, "").toLowerCase()}`)
  .refine(
    (channel) => /^#?[\p{L}\p{M}\p{N}_-]{1,80}$/u.test(channel),
    "must be a channel's name, its ID or a link to it",
  );

export const slackSchema = z
  .strictObject({
    bot_token: pasted
      .regex(/^xoxb-[\w-]+$/, "must be the Bot User OAuth Token, which starts with xoxb-")
      .meta({ writeOnly: true }),
    signing_secret: pasted
      .regex(/^\w{16,}$/, "must be the Signing Secret on the app's Basic Information page")
      .meta({ writeOnly: true }),
    channel: channelField,
    show_args: z.boolean(),
    ...readOnly("connected", "team", "request_url", "last_error", "last_error_at"),
    ...expectedField,
  })
  .partial();

/** The Slack workspace that a token belongs to. Only its people may decide. */
async function teamOf(token: string): Promise<Partial<Workspace>> {
  try {
    const { team_id, team } = await callSlack(
      token,
      "auth.test",
      {},
      { team_id: z.string(), team: z.string() },
    );
    return { slackTeamId: team_id, slackTeamName: team };
  } catch (error) {
    if (!(error instanceof SlackError)) throw error;
    if (error.details.code) throw invalid(`bot_token: ${error.message}.`);
    throw new ApiError(502, "slack_unavailable", `The bot token could not be checked: ${error.message}.`);
  }
}

function waiting(tx: Tx): { workspaceId: number; destination: string; status: string } {
  return { workspaceId: tx.workspace.id, destination: "slack", status: "pending" };
}

async function save(tx: Tx, caller: Caller, data: Partial<Workspace>): Promise<SlackView> {
  const { id, name } = tx.workspace;
  const saved = await tx.db.workspace.update({ where: { id }, data: { ...data, ...NO_ERROR } });
  const details = difference(slackSettings(tx.workspace), {
    ...slackSettings(saved),
    ...(data.slackTokenSealed && { bot_token: "set" }),
    ...(data.slackSecretSealed && { signing_secret: "set" }),
  });
  const action = canSendToSlack(saved) ? "slack_update" : "slack_disconnect";
  if (details) audit(tx, caller.actor, action, { type: "settings", id, name }, details);
  tx.notify("config");
  tx.notify("deliveries");
  return slackView(saved);
}

export async function updateSlack(caller: Caller, input: z.output<typeof slackSchema>): Promise<SlackView> {
  const { workspaceId } = caller;
  const { bot_token: token, signing_secret: secret, channel } = input;
  const data = {
    ...(token && (await teamOf(token))),
    slackTokenSealed: token && seal(token, slackSecretOwner("bot token", workspaceId)),
    slackSecretSealed: secret && seal(secret, slackSecretOwner("signing secret", workspaceId)),
    slackChannel: channel,
    slackShowArgs: input.show_args,
  };
  return writeIn(workspaceId, async (tx) => {
    refuseChanged(slackSettings(tx.workspace), input.expected);
    if (!canSendToSlack(tx.workspace) && !(token && secret && channel))
      throw invalid("To connect Slack, give bot_token, signing_secret and channel together.");
    // What failed under the old settings need not sit out its pause.
    await tx.db.outboxMessage.updateMany({
      where: { ...waiting(tx), attempts: { gt: 0 } },
      data: { nextAttemptAt: tx.now },
    });
    return save(tx, caller, data);
  });
}

export function disconnectSlack(caller: Caller): Promise<SlackView> {
  return writeIn(caller.workspaceId, async (tx) => {
    for (const alike of await tx.db.outboxMessage.groupBy({ by: ["lastError"], where: waiting(tx) })) {
      await tx.db.outboxMessage.updateMany({
        where: { ...waiting(tx), ...alike },
        data: cancellation(alike, SLACK_DISCONNECTED),
      });
    }
    return save(tx, caller, {
      slackTokenSealed: null,
      slackSecretSealed: null,
      slackTeamId: "",
      slackTeamName: "",
      slackChannel: "",
      slackShowArgs: false,
    });
  });
}

/** Keeps the latest failure for the Settings page. Null clears it. */
export async function noteSlackError(tx: Tx, error: string | null): Promise<void> {
  const data = error && canSendToSlack(tx.workspace) ? { slackError: error, slackErrorAt: tx.now } : NO_ERROR;
  await tx.db.workspace.updateMany({ where: { id: tx.workspace.id }, data });
  tx.notify("deliveries");
}
