import { addSeconds } from "@/lib/base/wire/time";
import type { OutboxMessage, Workspace } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import { afterAttempt, type Attempt } from "@/lib/features/outbox/attempt";
import { noteChannelError } from "@/lib/features/outbox/channel";
import type { Destination } from "@/lib/features/outbox/kinds";
import { DIGEST_EVENT } from "@/lib/features/outbox/webhook-events";
import { quietHoursOf } from "./choices";
import type { News } from "./digest";
import { afterSending, digestRetrySeconds } from "./pace";
import { queueDigest, WITH_USER, type MemberWithUser } from "./queue-digest";
import { quietUntil } from "./quiet-hours";

/** Longer than other channels' tries, because some mail servers make a new sender wait for their greeting. */
export const SEND_MS = 20_000;
/** If the process dies while sending, the message comes due again after this long. */
const LEASE_SECONDS = SEND_MS / 1000 + 5;

/** A message that this instance alone may send, until its lease ends. */
export interface Turn {
  workspace: Workspace;
  message: OutboxMessage;
  member: MemberWithUser | null;
  /** Undefined unless it is a digest. */
  news: News[] | undefined;
  until: Date;
}

async function memberOf(
  { db }: Tx,
  { workspaceId, memberId }: OutboxMessage,
): Promise<MemberWithUser | null> {
  if (memberId === null) return null;
  return db.member.findFirst({ where: { workspaceId, id: memberId }, include: WITH_USER });
}

/** For the list of deliveries. */
function subjectOf(news: News[]): Partial<OutboxMessage> {
  const only = news.length === 1 ? news[0] : undefined;
  return { event: only?.event ?? DIGEST_EVENT, approvalId: only?.hold.id ?? null, holdCount: news.length };
}

/** Gives null if another instance has the message, or if it has to wait for the end of quiet hours. */
export async function takeTurn(tx: Tx, message: OutboxMessage, news: Turn["news"]): Promise<Turn | null> {
  const member = await memberOf(tx, message);
  const later = news && member && quietUntil(quietHoursOf(member), tx.now);
  const until = addSeconds(tx.now, LEASE_SECONDS);
  const { count } = await tx.db.outboxMessage.updateMany({
    where: { id: message.id, nextAttemptAt: message.nextAttemptAt },
    data: { nextAttemptAt: later ?? until, ...(news?.length && subjectOf(news)) },
  });
  return count === 0 || later ? null : { workspace: tx.workspace, message, member, news, until };
}

/** Starts the member's pause, and queues what joined the digest while it was being sent. */
async function afterDigest(
  tx: Tx,
  sent: OutboxMessage,
  stored: OutboxMessage,
  outcome: Attempt,
): Promise<void> {
  const kind = sent.destination as Destination;
  const member = await memberOf(tx, sent);
  if (!member) return;
  if (outcome.result !== "cancelled") {
    member.sentJson = afterSending(member, kind, tx.now);
    await tx.db.member.updateMany({ where: { id: member.id }, data: { sentJson: member.sentJson } });
  }
  const span = { firstNoticeId: (sent.lastNoticeId ?? 0) + 1, lastNoticeId: stored.lastNoticeId ?? 0 };
  if (span.firstNoticeId <= span.lastNoticeId) queueDigest(tx, kind, member, span);
}

export async function endTurn(tx: Tx, { message, news, until }: Turn, outcome: Attempt): Promise<void> {
  const stored = await tx.db.outboxMessage.findFirst({ where: { id: message.id, nextAttemptAt: until } });
  if (!stored) return;
  // Whoever asked for a test waits for its answer, so it gets one try.
  const isTest = !news && message.memberId !== null;
  const data = afterAttempt(message, outcome, tx.now, isTest ? () => undefined : news && digestRetrySeconds);
  if (news && data.nextAttemptAt === null) {
    data.lastNoticeId = message.lastNoticeId;
    await afterDigest(tx, message, stored, outcome);
  }
  await tx.db.outboxMessage.updateMany({ where: { id: message.id }, data });
  if (outcome.result !== "cancelled" && !outcome.isolated) {
    const whose = outcome.result === "failed" ? `for ${message.recipient}, ` : "";
    const error = outcome.error ? whose + outcome.error : null;
    await noteChannelError(tx, message.destination as Destination, error);
  }
  tx.notify("deliveries");
}
