import { setImmediate as nextTurn } from "node:timers/promises";
import { shuttingDown } from "@/lib/base/runtime/shutdown";
import { inChunks } from "@/lib/db/in-chunks";
import { write } from "@/lib/db/write";

const CHUNK = 2000;

/** Deletes the messages from before `time` that will not be tried again. */
export async function dropDeliveriesBefore(workspaceId: number, time: Date): Promise<void> {
  const where = { workspaceId, nextAttemptAt: null, createdAt: { lt: time } };
  for (let count = CHUNK; count === CHUNK && !shuttingDown.aborted; await nextTurn())
    ({ count } = await write(({ db }) => db.outboxMessage.deleteMany({ where, limit: CHUNK })));
}

/** No digest can tell of these any more. */
export function dropLapsedNotices(now: Date): Promise<void> {
  const chunk = { where: { expiresAt: { lt: now } }, limit: CHUNK };
  return inChunks(() => write(async ({ db }) => (await db.notice.deleteMany(chunk)).count));
}
