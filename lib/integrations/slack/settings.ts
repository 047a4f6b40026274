import { z } from "zod";
import { seal } from "@/lib/base/crypto/seal";
import { difference } from "@/lib/base/json/difference";
import { ApiError, invalid } from "@/lib/base/wire/error";
import { expectedField, refuseChanged } from "@/lib/base/wire/expected";
import { readOnly } from "@/lib/base/wire/fields";
import { slackChannelField } from "@/lib/base/wire/slack-channel";
import { writeIn, type Tx } from "@/lib/db/write";
import type { Caller } from "@/lib/features/access/caller";
import { audit } from "@/lib/features/audit/record";
import { cancellation } from "@/lib/features/outbox/attempt";
import {
  findChannel,
  NO_ERROR,
  removeChannel,
  saveChannel,
  type ChannelRow,
} from "@/lib/features/outbox/channel";
import { callSlack, SlackError } from "./api";
import {
  SLACK_DISCONNECTED,
  slackSecretOwner,
  slackSettings,
  slackView,
  type SlackOptions,
  type SlackView,
} from "./view";

const pasted = z.string().trim().max(255);

export const slackSchema = z
  .strictObject({
    bot_token: pasted
      .regex(/^xoxb-[\w-]+$/, "must be the Bot User OAuth Token, which starts with xoxb-")
      .meta({ writeOnly: true }),
    signing_secret: pasted
      .regex(/^\w{16,}$/, "must be the Signing Secret on the app's Basic Information page")
      .meta({ writeOnly: true }),
    channel: slackChannelField,
    show_args: z.boolean(),
    ...readOnly("connected", "team", "request_url", "last_error", "last_error_at"),
    ...expectedField,
  })
  .partial();

/** The Slack workspace that a token belongs to. Only its people may decide. */
async function teamOf(token: string): Promise<{ id: string; name: string }> {
  try {
    const { team_id, team } = await callSlack(
      token,
      "auth.test",
      {},
      { team_id: z.string(), team: z.string() },
    );
    return { id: team_id, name: team };
  } catch (error) {
    if (!(error instanceof SlackError)) throw error;
    if (error.details.code) throw invalid(`bot_token: ${error.message}.`);
    throw new ApiError(502, "slack_unavailable", `The bot token could not be checked: ${error.message}.`);
  }
}

function waiting(tx: Tx): { workspaceId: number; destination: string; status: string } {
  return { workspaceId: tx.workspace.id, destination: "slack", status: "pending" };
}

function record(tx: Tx, caller: Caller, before: ChannelRow | null, after: ChannelRow | null): SlackView {
  const { id, name } = tx.workspace;
  const details = difference(slackSettings(before), {
    ...slackSettings(after),
    ...(after && after.tokenSealed !== before?.tokenSealed && { bot_token: "set" }),
    ...(after && after.secretSealed !== before?.secretSealed && { signing_secret: "set" }),
  });
  const action = after ? "slack_update" : "slack_disconnect";
  if (details) audit(tx, caller.actor, action, { type: "settings", id, name }, details);
  tx.notify("config");
  tx.notify("deliveries");
  return slackView(after);
}

export async function updateSlack(caller: Caller, input: z.output<typeof slackSchema>): Promise<SlackView> {
  const { workspaceId } = caller;
  const { bot_token: token, signing_secret: secret, channel } = input;
  const team = token ? await teamOf(token) : undefined;
  return writeIn(workspaceId, async (tx) => {
    const before = await findChannel(tx.db, workspaceId, "slack");
    const present = slackSettings(before);
    refuseChanged(present, input.expected);
    if (!present.connected && !(token && secret && channel))
      throw invalid("To connect Slack, give bot_token, signing_secret and channel together.");
    // What failed under the old settings need not sit out its pause.
    await tx.db.outboxMessage.updateMany({
      where: { ...waiting(tx), attempts: { gt: 0 } },
      data: { nextAttemptAt: tx.now },
    });
    const options: SlackOptions = {
      team: team?.name ?? present.team,
      show_args: input.show_args ?? present.show_args,
    };
    const after = await saveChannel(tx, "slack", {
      active: true,
      account: team?.id,
      address: channel,
      tokenSealed: token && seal(token, slackSecretOwner("bot token", workspaceId)),
      secretSealed: secret && seal(secret, slackSecretOwner("signing secret", workspaceId)),
      optionsJson: JSON.stringify(options),
      ...NO_ERROR,
    });
    return record(tx, caller, before, after);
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
    const before = await findChannel(tx.db, caller.workspaceId, "slack");
    await removeChannel(tx, "slack");
    return record(tx, caller, before, null);
  });
}
