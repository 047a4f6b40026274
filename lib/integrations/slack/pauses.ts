import type { OutboxMessage } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";

type Method = "chat.postMessage" | "chat.update";
type Queued = Pick<OutboxMessage, "id" | "approvalId" | "nextAttemptAt">;

/** How many due messages one transaction looks at. */
const PAGE = 200;
const QUEUED = { id: true, approvalId: true, nextAttemptAt: true };

async function withMethods({ db }: Tx, messages: Queued[]): Promise<(Queued & { method: Method })[]> {
  if (messages.length === 0) return [];
  const ids = messages.flatMap(({ approvalId }) => approvalId ?? []);
  const posts = await db.slackPost.findMany({ where: { approvalId: { in: ids } } });
  const posted = new Set<string | null>(posts.map(({ approvalId }) => approvalId));
  return messages.map((message) => ({
    ...message,
    method: posted.has(message.approvalId) ? "chat.update" : "chat.postMessage",
  }));
}

/** Slack limits each method for the app's whole Slack workspace. The message that got the 429 records the pause. */
async function pauseEnds(tx: Tx): Promise<Map<Method, Date | null>> {
  const limited = await tx.db.outboxMessage.findMany({
    where: {
      workspace: { slackTeamId: tx.workspace.slackTeamId },
      destination: "slack",
      nextAttemptAt: { gt: tx.now },
      lastStatus: 429,
    },
    orderBy: { nextAttemptAt: "asc" },
    select: QUEUED,
  });
  return new Map((await withMethods(tx, limited)).map((each) => [each.method, each.nextAttemptAt]));
}

/** Puts off the oldest due messages whose method is paused, and gives the first of the others. */
export async function firstUnpaused(tx: Tx): Promise<Queued | undefined> {
  const ends = await pauseEnds(tx);
  const due = await tx.db.outboxMessage.findMany({
    where: { workspaceId: tx.workspace.id, destination: "slack", nextAttemptAt: { lte: tx.now } },
    orderBy: [{ nextAttemptAt: "asc" }, { id: "asc" }],
    take: ends.size > 0 ? PAGE : 1,
    select: QUEUED,
  });
  if (ends.size === 0) return due[0];
  const messages = await withMethods(tx, due);
  for (const [paused, nextAttemptAt] of ends) {
    const ids = messages.filter(({ method }) => method === paused).map(({ id }) => id);
    await tx.db.outboxMessage.updateMany({ where: { id: { in: ids } }, data: { nextAttemptAt } });
  }
  return messages.find(({ method }) => !ends.has(method));
}
