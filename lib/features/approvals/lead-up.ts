import { database, db } from "@/lib/db/client";
import type { LeadUp } from "./lead-up-schema";
import type { Approval } from "./record";

const CALLS_SHOWN = 3;
/** No index finds a hold's own event, so only this many of its run's latest are searched. */
const CALLS_SEARCHED = 200;
const HOLDS_COUNTED = 20;
/** An index by rule would slow every hold, so only this many of the workspace's ended holds are searched. */
const HOLDS_SEARCHED = 1000;

const ENDED = ["approved", "rejected", "expired"] as const;

type CallRow = LeadUp["calls"][number] & { hold: number | bigint };
type CountRow = { ruleId: number | bigint; state: (typeof ENDED)[number]; holds: bigint };

/** Prisma cannot limit each group of rows. Whatever comes from outside goes through `bind`. */
function select<Row>(write: (bind: (value: unknown) => string) => string): Promise<Row[]> {
  const values: unknown[] = [];
  const mark = database().dialect === "sqlite" ? "?" : "$";
  const sql = write((value) => `${mark}${values.push(value)}`);
  return db().$queryRawUnsafe<Row[]>(sql, ...values);
}

/** One statement, however many holds. `hold` is an index into them. */
async function callsBefore(workspaceId: number, holds: Approval[]): Promise<CallRow[]> {
  if (holds.length === 0) return [];
  return select((bind) => {
    const workspace = bind(workspaceId);
    const each = holds.map(
      ({ id, keyId, createdAt, agentRunId, conversationId }, index) => `
      SELECT * FROM (
        SELECT ${index} AS "hold", "id", "toolName" AS "tool_name", "verdict" FROM (
          SELECT "id", "toolName", "verdict", "keyId", "at", "approvalId" FROM "Event"
          WHERE "workspaceId" = ${workspace}
            AND "${agentRunId ? "agentRunId" : "conversationId"}" = ${bind(agentRunId || conversationId)}
          ORDER BY "id" DESC LIMIT ${CALLS_SEARCHED}
        ) AS latest
        WHERE "keyId" = ${bind(keyId)} AND "at" <= ${bind(createdAt)} AND COALESCE("approvalId", '') <> ${bind(id)}
        ORDER BY "id" DESC LIMIT ${CALLS_SHOWN}
      ) AS calls`,
    );
    return `${each.join(" UNION ALL ")} ORDER BY "id"`;
  });
}

function endingsByRule(workspaceId: number): Promise<CountRow[]> {
  return select((bind) => {
    const workspace = bind(workspaceId);
    const latest = `ORDER BY "seq" DESC LIMIT ${HOLDS_SEARCHED}`;
    // A state at a time, so that a long queue of pending holds is never read.
    const each = ENDED.map(
      (state) => `
      SELECT * FROM (
        SELECT "seq", "ruleId", "state", "isTest" FROM "Approval"
        WHERE "workspaceId" = ${workspace} AND "state" = '${state}' ${latest}
      ) AS ${state}`,
    );
    return `
      SELECT "ruleId", "state", COUNT(*) AS "holds" FROM (
        SELECT "ruleId", "state", ROW_NUMBER() OVER (PARTITION BY "ruleId" ORDER BY "seq" DESC) AS "place"
        FROM (${each.join(" UNION ALL ")} ${latest}) AS ended
        WHERE "ruleId" IS NOT NULL AND NOT "isTest"
      ) AS ranked WHERE "place" <= ${HOLDS_COUNTED} GROUP BY 1, 2`;
  });
}

/** What came before each of these holds, by its id, in two queries. It tells of other calls and other holds. */
export async function loadLeadUps(workspaceId: number, approvals: Approval[]): Promise<Map<string, LeadUp>> {
  const inRuns = approvals.filter(({ agentRunId, conversationId }) => agentRunId || conversationId);
  const calls = await callsBefore(workspaceId, inRuns);
  const counts = approvals.some(({ ruleId }) => ruleId !== null) ? await endingsByRule(workspaceId) : [];
  return new Map(
    approvals.map((approval) => {
      const ended = { approved: 0, rejected: 0, expired: 0 };
      for (const { ruleId, state, holds } of counts)
        if (Number(ruleId) === approval.ruleId) ended[state] = Number(holds);
      const own = calls.filter(({ hold }) => inRuns[Number(hold)] === approval);
      return [
        approval.id,
        { calls: own.map(({ tool_name, verdict }) => ({ tool_name, verdict })), rule_holds: ended },
      ];
    }),
  );
}
