import type { Prisma } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import type { Actor } from "@/lib/features/audit/view";
import { enqueueUpdate } from "@/lib/features/outbox/enqueue";
import { expire } from "./expire";
import { recordStep, type EndedReason } from "./record";

const UNCLAIMED_CHUNK = 50;

/**
 * Ends a chunk of the open approvals that `where` selects, and returns how many: pending ones expire, and approved
 * ones can no longer be claimed.
 */
export async function withdrawChunk(
  tx: Tx,
  where: Prisma.ApprovalWhereInput,
  reason: EndedReason,
  actor: Actor,
): Promise<number> {
  const expired = await expire(tx, where, reason, actor);
  const unclaimed = await tx.db.approval.updateManyAndReturn({
    where: {
      ...where,
      workspaceId: tx.workspace.id,
      state: "approved",
      claimedAt: null,
      endedReason: null,
      useBy: { gt: tx.now },
      // Implied by the rest. It lets an index skip the key's past approvals.
      endsAt: { gt: tx.now },
    },
    data: { endedReason: reason, endsAt: tx.now },
    limit: UNCLAIMED_CHUNK,
  });
  for (const approval of unclaimed) {
    recordStep(tx, actor, "firewall_approval_withdraw", approval, { ended_reason: reason });
    enqueueUpdate(tx, approval, "firewall.approval.withdrawn");
  }
  return expired + unclaimed.length;
}

/** Ends them all in this transaction, so `where` must select few. */
export async function withdraw(
  tx: Tx,
  where: Prisma.ApprovalWhereInput,
  reason: EndedReason,
  actor: Actor,
): Promise<void> {
  while ((await withdrawChunk(tx, where, reason, actor)) > 0);
}
