import { setImmediate } from "node:timers/promises";
import { database, db } from "@/lib/db/client";
import type { State } from "@/lib/features/approvals/record";

/** SQLite answers on the server's own thread, so this bounds how long other requests wait. */
export const HOLDS_CHUNK = 2000;

const DIALECTS = {
  sqlite: { mark: "?", wait: `"decidedAt" - "createdAt"` },
  postgresql: { mark: "$", wait: `(extract(epoch FROM "decidedAt" - "createdAt") * 1000)::bigint` },
};

export interface HoldCounts {
  byRule: { ruleId: number | null; ruleLabel: string | null; state: State; holds: bigint }[];
  /** Grouped by the second, and past 10 minutes by the minute, so that the groups are few. */
  byWait: { seconds: bigint; longestMs: bigint; holds: bigint }[];
}

/** Prisma cannot group by a difference of two columns. Only the dialect's own text is spliced in. */
async function countBetween(workspaceId: number, from: Date, to: Date): Promise<HoldCounts> {
  const { mark, wait } = DIALECTS[database().dialect];
  const holds = `"Approval"
    WHERE "workspaceId" = ${mark}1 AND "createdAt" >= ${mark}2 AND "createdAt" < ${mark}3 AND NOT "isTest"`;
  const select = <Rows>(sql: string): Promise<Rows> => db().$queryRawUnsafe<Rows>(sql, workspaceId, from, to);
  return {
    byRule: await select(`
      SELECT "ruleId", "state", MAX("ruleLabel") AS "ruleLabel", COUNT(*) AS "holds"
      FROM ${holds} GROUP BY 1, 2`),
    byWait: await select(`
      SELECT CASE WHEN ms < 0 THEN 0 WHEN ms < 600000 THEN ms / 1000 ELSE ms / 60000 * 60 END AS "seconds",
        MAX(ms) AS "longestMs", COUNT(*) AS "holds"
      FROM (SELECT ${wait} AS ms FROM ${holds} AND "decidedAt" IS NOT NULL) AS waits GROUP BY 1`),
  };
}

/** Counts the holds made in a period, a chunk at a time. Test calls are left out. */
export async function* countHolds(
  workspaceId: number,
  { from, to }: { from: Date; to: Date },
): AsyncGenerator<HoldCounts> {
  while (from < to) {
    const next = await db().approval.findFirst({
      where: { workspaceId, createdAt: { gt: from, lt: to } },
      orderBy: { createdAt: "asc" },
      skip: HOLDS_CHUNK,
      select: { createdAt: true },
    });
    const end = next?.createdAt ?? to;
    yield await countBetween(workspaceId, from, end);
    from = end;
    await setImmediate();
  }
}
