import { setTimeout as sleep } from "node:timers/promises";
import { shuttingDown } from "@/lib/base/runtime/shutdown";
import { db, type Notice } from "@/lib/db/client";
import { writeIn, type Tx } from "@/lib/db/write";
import { isSetUp } from "@/lib/features/outbox/channel";
import { addresseesIn, NOTICE_PAGE } from "./addressees";
import { mutedKinds } from "./choices";
import type { PersonalChannel } from "./personal-channel";
import { queueDigest, WITH_USER } from "./queue-digest";

const ROUND = 2000;
/** Under a stream of holds, this keeps the rounds and their commits few. */
const REST_MS = 250;

interface Span {
  firstNoticeId: number;
  lastNoticeId: number;
}

async function concernedBy(workspaceId: number, notices: Notice[]): Promise<Set<number>> {
  const address = await addresseesIn(workspaceId);
  const concerned = new Set<number>();
  for (let from = 0; from < notices.length; from += NOTICE_PAGE) {
    for (const { memberIds } of await address(notices.slice(from, from + NOTICE_PAGE)))
      for (const id of memberIds) concerned.add(id);
  }
  return concerned;
}

/** Stretches each member's waiting digest over the span, or queues one. */
async function cover(tx: Tx, channel: PersonalChannel, concerned: Set<number>, span: Span): Promise<void> {
  const { kind } = channel;
  const workspaceId = tx.workspace.id;
  const canReach = await channel.reachableIn(tx.db, workspaceId);
  const members = await tx.db.member.findMany({ where: { workspaceId }, include: WITH_USER });
  const waiting = await tx.db.outboxMessage.findMany({
    where: {
      workspaceId,
      destination: kind,
      nextAttemptAt: { gt: new Date(0) },
      lastNoticeId: { not: null },
    },
    orderBy: { lastNoticeId: "asc" },
    select: { id: true, memberId: true },
  });
  const digests = new Map(waiting.map(({ id, memberId }) => [memberId, id]));
  const stretched: number[] = [];
  for (const member of members) {
    if (!concerned.has(member.id) || mutedKinds(member).includes(kind) || !canReach(member.id)) continue;
    const digestId = digests.get(member.id);
    if (digestId) stretched.push(digestId);
    else queueDigest(tx, kind, member, span);
  }
  await tx.db.outboxMessage.updateMany({
    where: { id: { in: stretched } },
    data: { lastNoticeId: span.lastNoticeId },
  });
}

/** Turns a workspace's new notices into at most one waiting digest for each member and kind, until none is new. */
export async function routeNotices(workspaceId: number, channels: PersonalChannel[]): Promise<void> {
  const unrouted = { workspaceId, routed: false };
  while (!shuttingDown.aborted) {
    // Notices are added under the workspace's lock, so no lower id can appear later.
    const notices = await db().notice.findMany({ where: unrouted, orderBy: { id: "asc" }, take: ROUND });
    const [first, last] = [notices[0], notices.at(-1)];
    if (!first || !last) return;
    const concerned = await concernedBy(workspaceId, notices);
    await writeIn(workspaceId, async (tx) => {
      // Another instance was quicker.
      if (!(await tx.db.notice.findFirst({ where: { ...unrouted, id: first.id } }))) return;
      await tx.db.notice.updateMany({ where: { ...unrouted, id: { lte: last.id } }, data: { routed: true } });
      for (const channel of channels.filter(({ kind }) => isSetUp(tx.workspace, kind)))
        await cover(tx, channel, concerned, { firstNoticeId: first.id, lastNoticeId: last.id });
    });
    if (notices.length < ROUND) await sleep(REST_MS);
  }
}
