import { addSeconds, dayOf } from "@/lib/base/wire/time";
import { db } from "@/lib/db/client";
import { inChunks } from "@/lib/db/in-chunks";
import { write, writeIn } from "@/lib/db/write";

/** Long, and not a setting, because a run whose total is dropped starts again from nothing under its cap. */
const IDLE_DAYS = 90;
const CHUNK = 1000;

export function dropIdleSpend(now: Date): Promise<void> {
  const day = dayOf(now) - IDLE_DAYS;
  // No workspace is locked. The outer test spares a row that the gate uses while this statement waits for it.
  return inChunks(() =>
    write(
      ({ db }) => db.$executeRaw`
        DELETE FROM "Spend" WHERE "usedDay" < ${day} AND ("keyId", "scope") IN (
          SELECT "keyId", "scope" FROM "Spend" WHERE "usedDay" < ${day} LIMIT ${CHUNK}
        )`,
    ),
  );
}

export async function dropIdleTools(now: Date): Promise<void> {
  const idle = { lastSeenAt: { lt: addSeconds(now, -86_400 * IDLE_DAYS) } };
  for (const { workspaceId } of await db().seenTool.groupBy({ by: ["workspaceId"], where: idle })) {
    const chunk = { where: { ...idle, workspaceId }, limit: CHUNK };
    await inChunks(() => writeIn(workspaceId, async ({ db }) => (await db.seenTool.deleteMany(chunk)).count));
  }
}
