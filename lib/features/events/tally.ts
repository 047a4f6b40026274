import { setImmediate } from "node:timers/promises";
import { shuttingDown } from "@/lib/base/runtime/shutdown";
import { db } from "@/lib/db/client";
import { writeIn, type Tx } from "@/lib/db/write";

/** Bounds how long the gate can wait for the workspace's lock. */
export const TALLY_CHUNK = 2000;

/**
 * Counts the next chunk of events up to `head`, and returns the new watermark. Events are written under
 * the same lock, so none can commit below the watermark, and no two instances count the same one.
 * The SQL is common to both databases; Prisma would need a statement for each group.
 */
async function tallyChunk({ db, workspace }: Tx, head: bigint): Promise<bigint> {
  const { id: workspaceId, talliedEventId: from } = workspace;
  if (from >= head) return from;
  const last = await db.event.findFirst({
    where: { workspaceId, id: { gt: from, lte: head } },
    orderBy: { id: "asc" },
    skip: TALLY_CHUNK - 1,
    select: { id: true },
  });
  const to = last?.id ?? head;

  await db.$executeRaw`
    INSERT INTO "Tally" ("workspaceId", "hour", "verdict", "shadowVerdict", "policyId", "ruleId", "toolName", "keyId", "calls", "firstId", "lastId")
    SELECT "workspaceId", "hour", "verdict", COALESCE("shadowVerdict", ''), COALESCE("policyId", 0),
      COALESCE("ruleId", 0), "toolName", "keyId", COUNT(*), MIN("id"), MAX("id")
    FROM "Event" WHERE "workspaceId" = ${workspaceId} AND "id" > ${from} AND "id" <= ${to}
    GROUP BY 1, 2, 3, 4, 5, 6, 7, 8
    ON CONFLICT ("workspaceId", "hour", "verdict", "shadowVerdict", "policyId", "ruleId", "toolName", "keyId")
    DO UPDATE SET "calls" = "Tally"."calls" + excluded."calls", "lastId" = excluded."lastId"`;
  // Not an upsert, which on PostgreSQL would use up an id for every tool on every run.
  await db.$executeRaw`
    UPDATE "SeenTool" SET "calls" = "SeenTool"."calls" + chunk."calls", "lastSeenAt" = chunk."at"
    FROM (
      SELECT "toolName", COUNT(*) AS "calls", MAX("at") AS "at"
      FROM "Event" WHERE "workspaceId" = ${workspaceId} AND "id" > ${from} AND "id" <= ${to}
      GROUP BY 1
    ) AS chunk
    WHERE "SeenTool"."workspaceId" = ${workspaceId} AND "SeenTool"."toolName" = chunk."toolName"`;
  await db.$executeRaw`
    INSERT INTO "SeenTool" ("workspaceId", "toolName", "calls", "lastSeenAt")
    SELECT "workspaceId", "toolName", COUNT(*), MAX("at")
    FROM "Event" WHERE "workspaceId" = ${workspaceId} AND "id" > ${from} AND "id" <= ${to}
    GROUP BY 1, 2
    HAVING NOT EXISTS (
      SELECT 1 FROM "SeenTool" AS seen
      WHERE seen."workspaceId" = "Event"."workspaceId" AND seen."toolName" = "Event"."toolName"
    )
    ORDER BY MIN("id")`;
  await db.workspace.updateMany({ where: { id: workspaceId }, data: { talliedEventId: to } });
  return to;
}

/** Counts every event committed so far. It takes no lock when there is nothing new. */
export async function tally(workspaceId: number, stop?: AbortSignal): Promise<void> {
  const [workspace, head] = await Promise.all([
    db().workspace.findUnique({ where: { id: workspaceId }, select: { talliedEventId: true } }),
    db().event.findFirst({ where: { workspaceId }, orderBy: { id: "desc" }, select: { id: true } }),
  ]);
  if (!workspace || !head) return;
  let counted = workspace.talliedEventId;
  while (counted < head.id && !stop?.aborted) {
    counted = await writeIn(workspaceId, (tx) => tallyChunk(tx, head.id));
    // SQLite answers without I/O, so a long backlog would keep waiting requests from being read.
    await setImmediate();
  }
}

export async function tallyEveryWorkspace(): Promise<void> {
  const behind = await db().$queryRaw<{ id: number | bigint }[]>`
    SELECT "id" FROM "Workspace"
    WHERE "talliedEventId" < (SELECT MAX("Event"."id") FROM "Event" WHERE "workspaceId" = "Workspace"."id")`;
  for (const { id } of behind) await tally(Number(id), shuttingDown);
}
