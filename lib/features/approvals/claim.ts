import type { Key } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import { keyActor } from "@/lib/features/audit/record";
import { recordStep, type Approval } from "./record";

/** Uses an approval up. If the row is not as claimable as the caller believed, the transaction fails. */
export async function claim(
  tx: Tx,
  key: Key,
  approval: Approval,
  requestId: string,
  editedArgsHash: string | null = null,
): Promise<void> {
  const claimed = {
    claimedAt: tx.now,
    endsAt: tx.now,
    lastAskedAt: tx.now,
    deniedRetryJson: null,
    editedArgsHash,
  };
  const { count } = await tx.db.approval.updateMany({
    where: {
      id: approval.id,
      keyId: key.id,
      state: "approved",
      claimedAt: null,
      endedReason: null,
      editedJson: editedArgsHash === null ? null : { not: null },
      useBy: { gt: tx.now },
    },
    data: claimed,
  });
  if (count !== 1) throw new Error(`Approval ${approval.id} could not be claimed`);
  Object.assign(approval, claimed);
  recordStep(tx, keyActor(key), "firewall_approval_claim", approval, { request_id: requestId });
}
