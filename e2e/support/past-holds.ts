import { sql, type Env } from "./storage";

export interface PastHold {
  at: number;
  state: "approved" | "rejected" | "expired";
  waitSeconds?: number;
}

/** Writes ended copies of a real hold behind the server's back, since no route makes a hold in the past. */
export async function copyHold(env: Env, id: string, holds: PastHold[]) {
  const [original] = await sql(env, `SELECT * FROM "Approval" WHERE id = '${id}'`);
  const { seq, id: _id, matchKey, state, createdAt, decidedAt, ...same } = original;
  const columns = Object.keys(same).map((name) => `"${name}"`);
  const time = (ms: number) => (env.DATABASE_URL ? `timestamp '${new Date(ms).toISOString()}'` : ms);
  const noTime = env.DATABASE_URL ? "NULL::timestamp" : "NULL";
  const rows = holds.map(({ at, state, waitSeconds = 1 }) => {
    const decided = state === "expired" ? noTime : time(at + waitSeconds * 1000);
    return `('${crypto.randomUUID()}', '${state}', ${time(at)}, ${decided})`;
  });
  await sql(
    env,
    `INSERT INTO "Approval" (id, "matchKey", state, "createdAt", "decidedAt", ${columns})
    SELECT column1, column1, column2, column3, column4, ${columns}
    FROM (VALUES ${rows}) AS copies, "Approval" WHERE seq = ${seq}`,
  );
}

export const alike = (count: number, hold: PastHold) => Array<PastHold>(count).fill(hold);
