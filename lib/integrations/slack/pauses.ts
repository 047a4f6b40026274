import type { OutboxMessage } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import { postsFor, REPLY_EVENTS } from "./posts";

type Method = "chat.postMessage" | "chat.update";

/** How many due messages one transaction looks at. */
const PAGE = 200;

async function withMethods(
  { db }: Tx,
  messages: OutboxMessage[],
): Promise<(OutboxMessage & { method: Method })[]> {
  if (messages.length === 0) return [];
  const postOf = await postsFor(db, messages);
  return messages.map((message) => ({
    ...message,
    method: postOf(message) && !REPLY_EVENTS.includes(message.event) ? "chat.update" : "chat.postMessage",
  }));
}

/** Slack limits each method for the app's whole Slack workspace. The message that got the 429 records the pause. */
async function pauseEnds(tx: Tx, teamId: string): Promise<Map<Method, Date | null>> {
  const limited = await tx.db.outboxMessage.findMany({
    where: {
      workspace: { channels: { some: { kind: "slack", account: teamId } } },
      destination: "slack",
      nextAttemptAt: { gt: tx.now },
      lastStatus: 429,
    },
    orderBy: { nextAttemptAt: "asc" },
  });
  return new Map((await withMethods(tx, limited)).map((each) => [each.method, each.nextAttemptAt]));
}

/** Puts off the oldest due messages whose method is paused, and gives the first of the others. */
export async function firstUnpaused(tx: Tx, teamId: string): Promise<OutboxMessage | undefined> {
  const ends = await pauseEnds(tx, teamId);
  const due = await tx.db.outboxMessage.findMany({
    where: { workspaceId: tx.workspace.id, destination: "slack", nextAttemptAt: { lte: tx.now } },
    orderBy: [{ nextAttemptAt: "asc" }, { id: "asc" }],
    take: ends.size > 0 ? PAGE : 1,
  });
  if (ends.size === 0) return due[0];
  const messages = await withMethods(tx, due);
  for (const [paused, nextAttemptAt] of ends) {
    const ids = messages.filter(({ method }) => method === paused).map(({ id }) => id);
    await tx.db.outboxMessage.updateMany({ where: { id: { in: ids } }, data: { nextAttemptAt } });
  }
  return messages.find(({ method }) => !ends.has(method));
}
