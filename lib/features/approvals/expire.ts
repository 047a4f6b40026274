import { db, now, type Prisma } from "@/lib/db/client";
import { sharedCommit } from "@/lib/db/shared-commit";
import { writeIn, type Tx } from "@/lib/db/write";
import { SYSTEM } from "@/lib/features/audit/record";
import type { Actor } from "@/lib/features/audit/view";
import { recordStep, type EndedReason } from "./record";
import { reportResolution } from "./report";

/** Bounds how long the gate can wait for the workspace's lock. */
const CHUNK = 50;

/** Expires a chunk of the pending approvals that `where` selects, and returns how many. */
export async function expire(
  tx: Tx,
  where: Prisma.ApprovalWhereInput,
  reason: EndedReason,
  actor: Actor,
): Promise<number> {
  const timedOut = reason === "timeout";
  const rows = await tx.db.approval.updateManyAndReturn({
    where: {
      ...where,
      workspaceId: tx.workspace.id,
      state: "pending",
      expiresAt: timedOut ? { lte: tx.now } : { gt: tx.now },
    },
    data: { state: "expired", endedReason: reason, endsAt: timedOut ? undefined : tx.now },
    limit: CHUNK,
  });
  for (const approval of rows) {
    const action = timedOut ? "firewall_approval_expire" : "firewall_approval_withdraw";
    recordStep(tx, actor, action, approval, { ended_reason: reason });
    reportResolution(tx, approval);
  }
  return rows.length;
}

export function expireIfOverdue(tx: Tx, id?: string): Promise<number> {
  return expire(tx, { id }, "timeout", SYSTEM);
}

/** The agents of holds that lapse together all ask at once, so they share a transaction. */
export const expireOnAsking = sharedCommit<string, null>(async (tx, ids) => {
  while ((await expire(tx, { id: { in: ids } }, "timeout", SYSTEM)) === CHUNK);
  return ids.map(() => null);
});

/** Records every expiry that is due, in one workspace or in all. */
export async function expireOverdue(workspaceId?: number): Promise<void> {
  const overdue = { state: "pending", expiresAt: { lte: now() } };
  for (const group of await db().approval.groupBy({ by: ["workspaceId"], where: overdue })) {
    if ((workspaceId ?? group.workspaceId) !== group.workspaceId) continue;
    while ((await writeIn(group.workspaceId, (tx) => expireIfOverdue(tx))) === CHUNK);
  }
}
