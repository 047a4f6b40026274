import { keyActor } from "@/lib/audit/record";
import type { Actor } from "@/lib/audit/view";
import type { Key, Prisma } from "@/lib/db/client";
import { writeIn, type Tx } from "@/lib/db/write";
import { expire, expireIfOverdue } from "./expire";
import { findApproval, findOwnApproval } from "./find";
import { recordStep, type Approval, type EndedReason } from "./record";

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
  for (const approval of unclaimed)
    recordStep(tx, actor, "firewall_approval_withdraw", approval, { ended_reason: reason });
}

export function withdrawAllOfKey(tx: Tx, keyId: number, actor: Actor): Promise<void> {
  return withdraw(tx, { keyId }, "key_revoked", actor);
}

export function cancelApproval(key: Key, id: string): Promise<Approval> {
  return writeIn(key.workspaceId, async (tx) => {
    await findOwnApproval(tx.db, key, id);
    await expireIfOverdue(tx, id);
    await withdraw(tx, { id }, "withdrawn", keyActor(key));
    return findApproval(tx.db, key.workspaceId, id);
  });
}
