import { addSeconds } from "@/lib/base/wire/time";
import type { OutboxMessage, Prisma, SlackPost } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import type { Approval } from "@/lib/features/approvals/record";
import { withVotes } from "@/lib/features/approvals/votes";
import { afterAttempt, type Attempt } from "@/lib/features/outbox/attempt";
import { findChannel, noteChannelError, type ChannelRow } from "@/lib/features/outbox/channel";
import { hasDue } from "@/lib/features/outbox/due";
import { SLACK_TRY_MS } from "./api";
import { copyToGroups } from "./copy-to-groups";
import { firstUnpaused } from "./pauses";
import { MAIN, postsFor, REPLY_EVENTS } from "./posts";

export const GAP_SECONDS = 1;
const LEASE_SECONDS = SLACK_TRY_MS / 1000 + 5;

export interface Turn {
  slack: ChannelRow | null;
  first: OutboxMessage;
  /** All that wait for the same post: a message made from the approval's present state settles them together. */
  messages: OutboxMessage[];
  approval: Approval | null;
  post: SlackPost | undefined;
  until: Date;
}

export type Sent = Attempt & { post?: Pick<SlackPost, "channelId" | "ts"> };

/** The pace of one a second is the channel's, which several workspaces can share. */
async function busyUntil({ db, now }: Tx, { account, address }: ChannelRow): Promise<Date | null> {
  const busy = await db.channel.findFirst({
    where: { kind: "slack", account, address, freeAt: { gt: now } },
  });
  return busy?.freeAt ?? null;
}

function settledWith(first: OutboxMessage, isPosted: boolean): Prisma.OutboxMessageWhereInput {
  const { id, workspaceId, approvalId, event } = first;
  if (!approvalId || (isPosted && REPLY_EVENTS.includes(event))) return { id };
  const recipient = first.recipient ?? MAIN;
  const samePost = { workspaceId, destination: "slack", status: "pending", approvalId, recipient };
  return isPosted ? { ...samePost, event: { notIn: REPLY_EVENTS } } : samePost;
}

/**
 * Takes the channel for one message, or says how many milliseconds to wait for it. With one message in flight over
 * all instances, an update can neither overtake its post nor be overwritten by an older update.
 */
export async function takeTurn(tx: Tx): Promise<Turn | number | null> {
  const { db, now } = tx;
  const workspaceId = tx.workspace.id;
  if (!(await hasDue(db, workspaceId, "slack", now))) return null;
  const slack = await findChannel(db, workspaceId, "slack");
  const freeAt = slack && (await busyUntil(tx, slack));
  if (freeAt) return freeAt.getTime() - now.getTime();
  const first = await firstUnpaused(tx, slack?.account ?? "");
  if (!first) return 0;

  const { approvalId } = first;
  const rows = approvalId ? await db.approval.findMany({ where: { id: approvalId, workspaceId } }) : [];
  const [approval = null] = await withVotes(db, workspaceId, rows);
  if (approval) await copyToGroups(tx, approval, slack?.address ?? "");
  const post = (await postsFor(db, [first]))(first);
  const until = addSeconds(now, LEASE_SECONDS);
  const messages = await db.outboxMessage.updateManyAndReturn({
    where: settledWith(first, post !== undefined),
    data: { nextAttemptAt: until },
  });
  // With its old 429, a message's lease would read as a pause.
  await db.outboxMessage.updateMany({
    where: { id: { in: messages.map(({ id }) => id) }, lastStatus: 429 },
    data: { lastStatus: null },
  });
  await db.channel.updateMany({ where: { workspaceId, kind: "slack" }, data: { freeAt: until } });
  return { slack, first, messages, approval, post, until };
}

export async function endTurn(tx: Tx, { first, messages, approval, until }: Turn, sent: Sent): Promise<void> {
  const { result, status, error, post, retryAfterSeconds } = sent;
  const askedNothing = result === "cancelled" && !status;
  await tx.db.channel.updateMany({
    where: { workspaceId: tx.workspace.id, kind: "slack", freeAt: until },
    data: { freeAt: addSeconds(tx.now, askedNothing ? 0 : GAP_SECONDS) },
  });
  if (approval && post) {
    const key = { approvalId: approval.id, recipient: first.recipient ?? MAIN };
    const where = { approvalId_recipient: key };
    await tx.db.slackPost.upsert({ where, create: { ...key, ...post }, update: post });
  }
  for (const message of messages) {
    // A rate limit uses up none of the message's tries.
    const data = retryAfterSeconds
      ? { lastStatus: status, lastError: error, nextAttemptAt: addSeconds(tx.now, retryAfterSeconds) }
      : afterAttempt(message, sent, tx.now);
    await tx.db.outboxMessage.updateMany({ where: { id: message.id, nextAttemptAt: until }, data });
  }
  const where = first.recipient ? `in ${first.recipient}, ` : "";
  if (result !== "cancelled") await noteChannelError(tx, "slack", error ? where + error : null);
  tx.notify("deliveries");
}
