import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { log } from "@/lib/base/runtime/log";
import { shuttingDown } from "@/lib/base/runtime/shutdown";
import { db, now } from "@/lib/db/client";
import { writeIn } from "@/lib/db/write";
import { isPending } from "@/lib/features/approvals/record";
import { isSetUp, type Channel } from "@/lib/features/outbox/channel";
import { hasDue } from "@/lib/features/outbox/due";
import { ASKING_EVENTS, PENDING_EVENT } from "@/lib/features/outbox/webhook-events";
import { callSlack, SlackError } from "./api";
import { approvalMessage, stillWaiting } from "./message";
import { REPLY_EVENTS } from "./posts";
import { notice } from "./text";
import { endTurn, GAP_SECONDS, takeTurn, type Sent, type Turn } from "./turn";
import { SLACK_DISCONNECTED, slackApp, slackSettings } from "./view";

const AS_WRITTEN = { parse: "none", link_names: false };
const NO_PREVIEWS = { mrkdwn: false, unfurl_links: false, unfurl_media: false };
const TEST = notice(
  "A test from Holdpoint",
  "Holdpoint can post here. Held calls will appear in this channel.",
);
const DELIVERED = { result: "delivered", status: 200 } as const;

async function send({ slack, first, messages, approval, post }: Turn): Promise<Sent> {
  const app = slackApp(slack);
  if (!app) return { result: "cancelled", error: SLACK_DISCONNECTED };
  const waits = approval !== null && isPending(approval, now());
  if (post && REPLY_EVENTS.includes(first.event)) {
    if (!waits) return { result: "cancelled", error: "the approval had already ended" };
    const thread = { channel: post.channelId, thread_ts: post.ts, reply_broadcast: true };
    const reply = { ...stillWaiting(approval, first.groupName), ...AS_WRITTEN, ...NO_PREVIEWS, ...thread };
    await callSlack(app.token, "chat.postMessage", reply, {});
    return DELIVERED;
  }

  const opening = waits ? ASKING_EVENTS : [PENDING_EVENT];
  const opens = messages.some(
    ({ event, approvalId }) => !approvalId || (approval && opening.includes(event)),
  );
  if (!post && !opens) return { result: "cancelled", error: "the hold has no message in Slack to update" };
  const settings = slackSettings(slack);
  const content = {
    ...(approval ? await approvalMessage(approval, settings.show_args) : TEST),
    ...AS_WRITTEN,
  };
  if (post) {
    await callSlack(app.token, "chat.update", { ...content, channel: post.channelId, ts: post.ts }, {});
    return DELIVERED;
  }
  const fields = { ...content, ...NO_PREVIEWS, channel: first.recipient || settings.channel };
  const { channel, ts } = await callSlack(app.token, "chat.postMessage", fields, {
    channel: z.string(),
    ts: z.string(),
  });
  return { ...DELIVERED, post: { channelId: channel, ts } };
}

function failure(error: unknown): Sent {
  if (!(error instanceof SlackError)) {
    log().error({ err: error }, "a Slack message could not be made");
    return { result: "retry", error: "the message could not be made: Holdpoint's log has the cause" };
  }
  const { status, code, retryAfterSeconds } = error.details;
  const result = code === "message_not_found" ? "cancelled" : "retry";
  return { result, status, error: error.message, retryAfterSeconds };
}

/** Sends one message a second. */
async function deliver(workspaceId: number): Promise<void> {
  // A plain read first, so that a workspace without Slack pays no lock for it.
  if (!(await hasDue(db(), workspaceId, "slack", now()))) return;
  while (!shuttingDown.aborted) {
    const turn = await writeIn(workspaceId, takeTurn);
    if (turn === null) return;
    if (typeof turn === "number") {
      // Whoever has the channel may be done long before their lease ends.
      await sleep(Math.min(turn, GAP_SECONDS * 1000));
    } else {
      const sent = await send(turn).catch(failure);
      await writeIn(workspaceId, (tx) => endTurn(tx, turn, sent));
    }
  }
}

export const slackChannel: Channel = {
  kind: "slack",
  deliver,
  reach: (workspace) => Promise.resolve(isSetUp(workspace, "slack") ? "team" : "nobody"),
};
