import { shuttingDown } from "@/lib/base/runtime/shutdown";
import { addSeconds } from "@/lib/base/wire/time";
import type { OutboxMessage, Workspace } from "@/lib/db/client";
import { writeIn, type Tx } from "@/lib/db/write";
import { isPending } from "@/lib/features/approvals/record";
import { afterAttempt, TRY_MS, type Attempt } from "@/lib/features/outbox/attempt";
import { PENDING_EVENT } from "@/lib/features/outbox/webhook-events";
import { sendWebhook } from "./send";

const BATCH = 16;
/** If the process dies while sending, the messages come due again after this long. */
const LEASE_SECONDS = TRY_MS / 1000 + 3;

interface Lease {
  workspace: Workspace;
  messages: OutboxMessage[];
  until: Date;
  /** Ids of the approvals among them that are still pending. */
  pending: Set<string | null>;
}

/** Takes the due messages under the workspace's lock, so that no other instance sends them too. */
async function lease(tx: Tx): Promise<Lease> {
  const { workspace, now } = tx;
  const until = addSeconds(now, LEASE_SECONDS);
  const where = { workspaceId: workspace.id, destination: "webhook", nextAttemptAt: { lte: now } };
  const messages = await tx.db.outboxMessage.findMany({
    where,
    orderBy: { nextAttemptAt: "asc" },
    take: BATCH,
  });
  const ids = messages.map((message) => message.id);
  await tx.db.outboxMessage.updateMany({ where: { id: { in: ids } }, data: { nextAttemptAt: until } });
  const approvalIds = messages.flatMap((message) => message.approvalId ?? []);
  const approvals = await tx.db.approval.findMany({
    where: { workspaceId: workspace.id, id: { in: approvalIds } },
  });
  const pending = new Set(
    approvals.filter((approval) => isPending(approval, now)).map((approval) => approval.id),
  );
  return { workspace, messages, until, pending };
}

async function attempt({ workspace, pending }: Lease, message: OutboxMessage): Promise<Attempt> {
  if (message.event === PENDING_EVENT && !pending.has(message.approvalId)) {
    return { result: "cancelled", error: "the approval had already ended" };
  }
  // Not AbortSignal.any: on Node 20 it can lose a timeout to garbage collection.
  const deadline = new AbortController();
  const abort = (): void =>
    deadline.abort(new DOMException("", shuttingDown.aborted ? "AbortError" : "TimeoutError"));
  const timer = setTimeout(abort, TRY_MS);
  shuttingDown.addEventListener("abort", abort);
  try {
    return await sendWebhook(workspace, message, deadline.signal);
  } finally {
    clearTimeout(timer);
    shuttingDown.removeEventListener("abort", abort);
  }
}

/** Sends a workspace's due webhooks until none is left. */
export async function deliverDue(workspaceId: number): Promise<void> {
  while (!shuttingDown.aborted) {
    const taken = await writeIn(workspaceId, lease);
    if (taken.messages.length === 0) return;
    const tried = await Promise.all(
      taken.messages.map(async (message) => ({ message, outcome: await attempt(taken, message) })),
    );
    await writeIn(workspaceId, async (tx) => {
      for (const { message, outcome } of tried) {
        const stillOurs = { id: message.id, nextAttemptAt: taken.until };
        await tx.db.outboxMessage.updateMany({
          where: stillOurs,
          data: afterAttempt(message, outcome, tx.now),
        });
      }
      tx.notify("deliveries");
    });
  }
}
