import { setImmediate } from "node:timers/promises";
import type { State } from "@/lib/approvals/record";
import { database, db } from "@/lib/db/client";

/** SQLite answers on the server's own thread, so this bounds how long other requests wait. */
export const HOLDS_CHUNK = 2000;

const DIALECTS = {
  sqlite: { mark: "?", seconds: `("decidedAt" - "createdAt") / 1000` },
  postgresql: { mark: "$", seconds: `floor(extract(epoch FROM "decidedAt" - "createdAt"))::int` },
};

export interface HoldCounts {
  byRule: { ruleId: number | null; ruleLabel: string | null; state: State; holds: bigint }[];
  /** Rounded down: to the minute past 10 minutes, and to the hour past 6 hours. */
  byWait: { seconds: bigint | number; holds: bigint }[];
}

/** Prisma cannot group by a difference of two columns. Only the dialect's own text is spliced in. */
async function countBetween(workspaceId: number, from: Date, to: Date): Promise<HoldCounts> {
  const { mark, seconds } = DIALECTS[database().dialect];
  const holds = `"Approval"
    WHERE "workspaceId" = ${mark}1 AND "createdAt" >= ${mark}2 AND "createdAt" < ${mark}3 AND NOT "isTest"`;
  const select = <Rows>(sql: string): Promise<Rows> => db().$queryRawUnsafe<Rows>(sql, workspaceId, from, to);
  return {
    byRule: await select(`
      SELECT "ruleId", "state", MAX("ruleLabel") AS "ruleLabel", COUNT(*) AS "holds"
      FROM ${holds} GROUP BY 1, 2`),
    byWait: await select(`
      SELECT CASE WHEN s < 0 THEN 0 WHEN s < 600 THEN s WHEN s < 21600 THEN s - s % 60 ELSE s - s % 3600 END
        AS "seconds", COUNT(*) AS "holds"
      FROM (SELECT ${seconds} AS s FROM ${holds} AND "decidedAt" IS NOT NULL) AS waits GROUP BY 1`),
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
