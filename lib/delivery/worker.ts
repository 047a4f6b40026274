import { onChange } from "@/lib/db/changes";
import { db, now } from "@/lib/db/client";
import { log } from "@/lib/runtime/log";
import { repeat } from "@/lib/runtime/repeat";
import { deliverDue } from "./deliver";

const LOOK_EVERY_MS = 500;

/** Runs until shutdown. Each workspace has a sender of its own, so that a dead endpoint delays no other. */
export async function runDeliveryWorker(): Promise<void> {
  const senders = new Map<number, Promise<void>>();
  const start = ({ workspaceId }: { workspaceId: number }): void => {
    if (senders.has(workspaceId)) return;
    const sender = deliverDue(workspaceId)
      .catch((error: unknown) =>
        log().warn({ err: error, workspace_id: workspaceId }, "delivery was interrupted"),
      )
      .finally(() => senders.delete(workspaceId));
    senders.set(workspaceId, sender);
  };

  const stopListening = onChange("topic:deliveries", start);
  await repeat("outbox", LOOK_EVERY_MS, async () => {
    const where = { outbox: { some: { nextAttemptAt: { lte: now() } } } };
    for (const { id } of await db().workspace.findMany({ where, select: { id: true } }))
      start({ workspaceId: id });
  });
  stopListening();
  await Promise.all(senders.values());
}
