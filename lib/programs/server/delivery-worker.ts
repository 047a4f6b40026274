import { log } from "@/lib/base/runtime/log";
import { repeat } from "@/lib/base/runtime/repeat";
import { onChange } from "@/lib/db/changes";
import { db, now } from "@/lib/db/client";
import type { Destination } from "@/lib/features/outbox/view";
import { deliverToSlack } from "@/lib/integrations/slack/deliver";
import { deliverDue } from "@/lib/integrations/webhook/deliver";

const LOOK_EVERY_MS = 500;

async function serve(
  destination: Destination,
  deliver: (workspaceId: number) => Promise<void>,
): Promise<void> {
  const senders = new Map<number, Promise<void>>();
  const start = ({ workspaceId }: { workspaceId: number }): void => {
    if (senders.has(workspaceId)) return;
    const sender = deliver(workspaceId)
      .catch((error: unknown) =>
        log().warn({ err: error, workspace_id: workspaceId }, "delivery was interrupted"),
      )
      .finally(() => senders.delete(workspaceId));
    senders.set(workspaceId, sender);
  };

  const stopListening = onChange("topic:deliveries", start);
  await repeat(`${destination} outbox`, LOOK_EVERY_MS, async () => {
    const where = { outbox: { some: { destination, nextAttemptAt: { lte: now() } } } };
    for (const { id } of await db().workspace.findMany({ where, select: { id: true } }))
      start({ workspaceId: id });
  });
  stopListening();
  await Promise.all(senders.values());
}

/** Runs until shutdown. Each workspace has a sender for each destination, so that a dead one delays no other. */
export async function runDeliveryWorker(): Promise<void> {
  await Promise.all([serve("webhook", deliverDue), serve("slack", deliverToSlack)]);
}
