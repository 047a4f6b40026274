import { db, now } from "@/lib/db/client";
import { selectRows } from "@/lib/db/select-rows";
import { updateRows } from "@/lib/db/update-rows";
import { writeIn, type Tx } from "@/lib/db/write";
import { SYSTEM } from "@/lib/features/audit/record";
import { enqueueNotice } from "@/lib/features/outbox/enqueue";
import { recordStep, type ApprovalRow } from "./record";
import { remainingSteps, stepView, takenSteps } from "./steps";

type Progress = Pick<ApprovalRow, "id" | "escalatedSeconds" | "stepsJson" | "nextStepAt">;

/** Audits and announces each step of the hold that is due, in order, and gives what its row becomes. */
function advance(tx: Tx, hold: ApprovalRow): Progress {
  const taken = takenSteps(hold);
  const remaining = remainingSteps(hold);
  let { escalatedSeconds } = hold;
  for (const step of remaining.filter(({ dueAt }) => dueAt <= tx.now)) {
    if (step.kind === "escalation") {
      escalatedSeconds = step.afterSeconds;
      const details = { group: step.group, after_seconds: step.afterSeconds };
      recordStep(tx, SYSTEM, "firewall_approval_escalate", hold, details);
    }
    taken.push(stepView(step, tx.now, enqueueNotice(tx, { ...hold, escalatedSeconds }, step)));
    tx.notify("approvals");
  }
  const nextStepAt = remaining.find(({ dueAt }) => dueAt > tx.now)?.dueAt ?? null;
  return { id: hold.id, escalatedSeconds, stepsJson: JSON.stringify(taken), nextStepAt };
}

/** The holds are read under the lock, so no other instance can take the same steps, or end a hold meanwhile. */
async function takeChunk(tx: Tx, limit: number): Promise<number> {
  const workspaceId = tx.workspace.id;
  const due = await tx.db.approval.findMany({
    where: { workspaceId, state: "pending", nextStepAt: { lte: tx.now }, expiresAt: { gt: tx.now } },
    select: { id: true },
    orderBy: { nextStepAt: "asc" },
    take: limit,
  });
  const ids = due.map(({ id }) => id);
  const holds = await selectRows(tx.db, "approval", workspaceId, "id", ids);
  holds.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  const progress = holds.map((hold) => advance(tx, hold));
  await updateRows(tx.db, "approval", progress);
  return holds.length;
}

/**
 * Takes the due steps of up to `limit` holds in each workspace, so that one's backlog delays no other's steps.
 * Returns how many holds that was.
 */
export async function takeDueSteps(limit: number, at = now()): Promise<number> {
  // One index lookup for each workspace. As a join, PostgreSQL could choose to read every pending hold.
  const workspaces = await db().$queryRaw<{ id: number | bigint }[]>`
    SELECT "id" FROM "Workspace" WHERE (
      SELECT MIN("nextStepAt") FROM "Approval" WHERE "workspaceId" = "Workspace"."id" AND "state" = 'pending'
    ) <= ${at}`;
  let count = 0;
  for (const { id } of workspaces) count += await writeIn(Number(id), (tx) => takeChunk(tx, limit));
  return count;
}
