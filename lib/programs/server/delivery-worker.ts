import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/base/runtime/log";
import { repeat } from "@/lib/base/runtime/repeat";
import { shuttingDown } from "@/lib/base/runtime/shutdown";
import { onChange } from "@/lib/db/changes";
import { db, now, type Prisma } from "@/lib/db/client";
import { routeNotices } from "@/lib/features/notifications/route-notices";
import { CHANNELS, PERSONAL_CHANNELS } from "@/lib/integrations/channels";

const LOOK_EVERY_MS = 500;
/** Every commit of holds wakes every worker, and those with nothing to do must not look each time. */
const REST_MS = 100;

async function serve(
  name: string,
  hasWork: () => Prisma.WorkspaceWhereInput,
  work: (workspaceId: number) => Promise<void>,
): Promise<void> {
  const workers = new Map<number, Promise<void>>();
  const woken = new Set<number>();
  const run = async (workspaceId: number): Promise<void> => {
    while (woken.delete(workspaceId) && !shuttingDown.aborted) {
      await work(workspaceId).catch((error: unknown) =>
        log().warn({ err: error, workspace_id: workspaceId }, "delivery was interrupted"),
      );
      await sleep(REST_MS);
    }
  };
  const start = ({ workspaceId }: { workspaceId: number }): void => {
    woken.add(workspaceId);
    if (!workers.has(workspaceId))
      workers.set(
        workspaceId,
        run(workspaceId).finally(() => workers.delete(workspaceId)),
      );
  };

  const stopListening = onChange("topic:deliveries", start);
  await repeat(name, LOOK_EVERY_MS, async () => {
    for (const { id } of await db().workspace.findMany({ where: hasWork(), select: { id: true } }))
      start({ workspaceId: id });
  });
  stopListening();
  await Promise.all(workers.values());
}

/** Runs until shutdown. Each workspace has a sender for each channel, so that a dead one delays no other. */
export async function runDeliveryWorker(): Promise<void> {
  const senders = CHANNELS.map(({ kind, deliver }) =>
    serve(
      `${kind} outbox`,
      () => ({ outbox: { some: { destination: kind, nextAttemptAt: { lte: now() } } } }),
      deliver,
    ),
  );
  const router = serve(
    "notices",
    () => ({ notices: { some: { routed: false } } }),
    (workspaceId) => routeNotices(workspaceId, PERSONAL_CHANNELS),
  );
  await Promise.all([...senders, router]);
}
