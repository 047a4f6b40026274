import { addSeconds } from "@/lib/base/wire/time";
import { db, now } from "@/lib/db/client";
import { dropEventsBefore } from "@/lib/features/events/retention";
import { pruneMemory } from "@/lib/features/memory/prune";
import { dropIdlePushChannels } from "@/lib/features/outbox/push-channel";
import { dropDeliveriesBefore, dropLapsedNotices } from "@/lib/features/outbox/retention";
import { dropIdleSpend, dropIdleTools } from "./drop-idle";

/** Approvals and audit entries have no retention: they are the record. */
export async function applyRetention(): Promise<void> {
  const workspaces = await db().workspace.findMany({ where: { eventRetentionDays: { gt: 0 } } });
  for (const { id, eventRetentionDays } of workspaces) {
    const cutoff = addSeconds(now(), -86_400 * eventRetentionDays);
    await dropEventsBefore(id, cutoff);
    await dropDeliveriesBefore(id, cutoff);
  }
  await dropLapsedNotices(now());
  await dropIdlePushChannels();
  await dropIdleSpend(now());
  await dropIdleTools(now());
  await pruneMemory(now());
}
