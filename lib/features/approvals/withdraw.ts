import type { Prisma } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import type { Actor } from "@/lib/features/audit/view";
import { endGrants } from "@/lib/features/grants/end";
import { enqueueSlackMessage } from "@/lib/features/outbox/enqueue";
import { expire } from "./expire";
import { recordStep, type EndedReason } from "./record";

/** Ends the open approvals that `where` selects: pending ones expire, approved ones can no longer be claimed. */
export async function withdraw(
  tx: Tx,
  where: Prisma.ApprovalWhereInput,
  reason: EndedReason,
  actor: Actor,
): Promise<void> {
  while ((await expire(tx, where, reason, actor)) > 0);
  const unclaimed = await tx.db.approval.updateManyAndReturn({
    where: {
      ...where,
      workspaceId: tx.workspace.id,
      state: "approved",
      claimedAt: null,
      endedReason: null,
      useBy: { gt: tx.now },
    },
    data: { endedReason: reason, endsAt: tx.now },
  });
  for (const approval of unclaimed) {
    recordStep(tx, actor, "firewall_approval_withdraw", approval, { ended_reason: reason });
    enqueueSlackMessage(tx, approval.id, "firewall.approval.withdrawn");
  }
}

export async function withdrawAllOfKey(tx: Tx, keyId: number, actor: Actor): Promise<void> {
  await withdraw(tx, { keyId }, "key_revoked", actor);
  await endGrants(tx, { keyId }, "key_revoked", actor);
  await tx.db.parkedCompletion.deleteMany({ where: { keyId } });
}
