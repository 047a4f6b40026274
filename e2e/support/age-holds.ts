import { sql, type Env } from "./storage";

const TIMES = ["createdAt", "expiresAt", "endsAt", "nextStepAt"];

/** Moves the times of the pending holds back, as if they had waited that much longer. */
export function ageHolds(env: Env, seconds: number, { columns = TIMES, workspaceId = 0 } = {}) {
  const span = env.DATABASE_URL ? `INTERVAL '${seconds} seconds'` : seconds * 1000;
  const changes = columns.map((name) => `"${name}" = "${name}" - ${span}`).join(", ");
  const own = workspaceId ? ` AND "workspaceId" = ${workspaceId}` : "";
  return sql(env, `UPDATE "Approval" SET ${changes} WHERE "state" = 'pending'${own}`);
}
