import { setImmediate as nextTurn } from "node:timers/promises";
import { shuttingDown } from "@/lib/base/runtime/shutdown";
import { db } from "@/lib/db/client";
import { write } from "@/lib/db/write";
import { hourOf } from "./hours";
import { tally } from "./tally";

const CHUNK = 2000;

/** Deletes the events of every whole hour before `time`, in short transactions. */
export async function dropEventsBefore(workspaceId: number, time: Date): Promise<void> {
  const old = { workspaceId, hour: { lt: hourOf(time) } };
  await tally(workspaceId, shuttingDown);
  const lastId = (await db().tally.aggregate({ where: old, _max: { lastId: true } }))._max.lastId;
  if (lastId === null) return;
  const upTo = (id: bigint): object => ({ ...old, id: { lte: id } });
  for (let isDone = false; !isDone; await nextTurn()) {
    if (shuttingDown.aborted) return;
    const edge = await db().event.findFirst({
      where: upTo(lastId),
      orderBy: { id: "asc" },
      skip: CHUNK,
      select: { id: true },
    });
    await write(({ db }) => db.event.deleteMany({ where: upTo(edge?.id ?? lastId) }));
    isDone = !edge;
  }
  await write(({ db }) => db.tally.deleteMany({ where: old }));
}
