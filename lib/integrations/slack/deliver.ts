import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { log } from "@/lib/base/runtime/log";
import { shuttingDown } from "@/lib/base/runtime/shutdown";
import { addSeconds } from "@/lib/base/wire/time";
import { db, now, type Db, type OutboxMessage, type Workspace } from "@/lib/db/client";
import { writeIn, type Tx } from "@/lib/db/write";
import type { Approval } from "@/lib/features/approvals/record";
import { withVotes } from "@/lib/features/approvals/votes";
import { afterAttempt, type Attempt } from "@/lib/features/outbox/attempt";
import { SLACK_DISCONNECTED } from "@/lib/features/outbox/enqueue";
import { PENDING_EVENT } from "@/lib/features/outbox/webhook-events";
import { callSlack, SLACK_TRY_MS, SlackError } from "./api";
import { approvalMessage } from "./message";
import { firstUnpaused } from "./pauses";
import { noteSlackError } from "./settings";
import { notice } from "./text";
import { slackApp } from "./view";

const GAP_SECONDS = 1;
const LEASE_SECONDS = SLACK_TRY_MS / 1000 + 5;
const AS_WRITTEN = { parse: "none", link_names: false };
const NO_PREVIEWS = { mrkdwn: false, unfurl_links: false, unfurl_media: false };
const TEST = notice(
  "A test from Holdpoint",
  "Holdpoint can post here. Held calls will appear in this channel.",
);

interface Post {
  channelId: string;
  ts: string;
}

interface Turn {
  workspace: Workspace;
  /** All that wait for one approval: a message made from its present state settles them together. */
  messages: OutboxMessage[];
  approval: (Approval & { slackPost: Post | null }) | null;
  until: Date;
}

type Sent = Attempt & { post?: Post };

async function hasDue(db: Db, workspaceId: number, now: Date): Promise<boolean> {
  const where = { workspaceId, destination: "slack", nextAttemptAt: { lte: now } };
  return (await db.outboxMessage.findFirst({ where, select: { id: true } })) !== null;
}

/** The pace of one a second is the channel's, which several workspaces can share. */
async function busyUntil({ db, workspace, now }: Tx): Promise<Date | null> {
  const { slackTeamId, slackChannel } = workspace;
  const busy = await db.workspace.findFirst({
    where: { slackTeamId, slackChannel, slackFreeAt: { gt: now } },
    select: { slackFreeAt: true },
  });
  return busy?.slackFreeAt ?? null;
}

/**
 * Takes the channel for one message, or says how many milliseconds to wait for it. With one message in flight over
 * all instances, an update can neither overtake its post nor be overwritten by an older update.
 */
async function takeTurn(tx: Tx): Promise<Turn | number | null> {
  const { workspace, now } = tx;
  const workspaceId = workspace.id;
  const queue = { workspaceId, destination: "slack" };
  if (!(await hasDue(tx.db, workspaceId, now))) return null;
  const freeAt = await busyUntil(tx);
  if (freeAt) return freeAt.getTime() - now.getTime();
  const first = await firstUnpaused(tx);
  if (!first) return 0;

  const { approvalId } = first;
  const until = addSeconds(now, LEASE_SECONDS);
  const messages = await tx.db.outboxMessage.updateManyAndReturn({
    where: approvalId ? { ...queue, approvalId, status: "pending" } : { id: first.id },
    data: { nextAttemptAt: until },
  });
  // With its old 429, a message's lease would read as a pause.
  await tx.db.outboxMessage.updateMany({
    where: { id: { in: messages.map(({ id }) => id) }, lastStatus: 429 },
    data: { lastStatus: null },
  });
  await tx.db.workspace.updateMany({ where: { id: workspaceId }, data: { slackFreeAt: until } });
  const rows = approvalId
    ? await tx.db.approval.findMany({ where: { id: approvalId, workspaceId }, include: { slackPost: true } })
    : [];
  const [approval = null] = await withVotes(tx.db, workspaceId, rows);
  return { workspace, messages, approval, until };
}

async function send({ workspace, messages, approval }: Turn): Promise<Sent> {
  const app = slackApp(workspace);
  if (!app) return { result: "cancelled", error: SLACK_DISCONNECTED };
  const post = approval?.slackPost;
  const opens = messages.some(
    ({ event, approvalId }) => !approvalId || (approval && event === PENDING_EVENT),
  );
  if (!post && !opens) return { result: "cancelled", error: "the hold has no message in Slack to update" };

  const content = {
    ...(approval ? await approvalMessage(approval, workspace.slackShowArgs) : TEST),
    ...AS_WRITTEN,
  };
  if (post) {
    await callSlack(app.token, "chat.update", { ...content, channel: post.channelId, ts: post.ts }, {});
    return { result: "delivered", status: 200 };
  }
  const fields = { ...content, ...NO_PREVIEWS, channel: workspace.slackChannel };
  const { channel, ts } = await callSlack(app.token, "chat.postMessage", fields, {
    channel: z.string(),
    ts: z.string(),
  });
  return { result: "delivered", status: 200, post: { channelId: channel, ts } };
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

async function endTurn(tx: Tx, { messages, approval, until }: Turn, sent: Sent): Promise<void> {
  const { result, status, error, post, retryAfterSeconds } = sent;
  const askedNothing = result === "cancelled" && !status;
  const freeAt = addSeconds(tx.now, askedNothing ? 0 : GAP_SECONDS);
  await tx.db.workspace.updateMany({
    where: { id: tx.workspace.id, slackFreeAt: until },
    data: { slackFreeAt: freeAt },
  });
  if (approval && post) {
    const where = { approvalId: approval.id };
    await tx.db.slackPost.upsert({ where, create: { ...where, ...post }, update: post });
  }
  for (const message of messages) {
    // A rate limit uses up none of the message's tries.
    const data = retryAfterSeconds
      ? { lastStatus: status, lastError: error, nextAttemptAt: addSeconds(tx.now, retryAfterSeconds) }
      : afterAttempt(message, sent, tx.now);
    await tx.db.outboxMessage.updateMany({ where: { id: message.id, nextAttemptAt: until }, data });
  }
  if (result !== "cancelled") await noteSlackError(tx, error ?? null);
  tx.notify("deliveries");
}

/** Sends a workspace's due Slack messages, one a second, until none is left. */
export async function deliverToSlack(workspaceId: number): Promise<void> {
  // A plain read first, so that a workspace without Slack pays no lock for it.
  if (!(await hasDue(db(), workspaceId, now()))) return;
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
