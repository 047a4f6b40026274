import { z } from "zod";
import type { Tx } from "@/lib/db/write";
import type { Refusal } from "./edits";
import { isClaimable, type Approval } from "./record";

export const deniedRetrySchema = z
  .object({ reason_code: z.string(), reason: z.string(), at: z.iso.datetime() })
  .meta({ id: "DeniedRetry" });
export type DeniedRetry = z.infer<typeof deniedRetrySchema>;

export function deniedRetryOf({ deniedRetryJson }: Approval): DeniedRetry | null {
  return deniedRetryJson === null ? null : (JSON.parse(deniedRetryJson) as DeniedRetry);
}

/** Keeps why an approved call has not run, for its reviewer. The approval stays claimable. */
export async function noteDeniedRetry(
  tx: Tx,
  approval: Approval,
  { reasonCode, reason }: Refusal,
): Promise<void> {
  if (!isClaimable(approval, tx.now) || deniedRetryOf(approval)?.reason === reason) return;
  const deniedRetryJson = JSON.stringify({ reason_code: reasonCode, reason, at: tx.now });
  await tx.db.approval.updateMany({ where: { id: approval.id }, data: { deniedRetryJson } });
  approval.deniedRetryJson = deniedRetryJson;
  tx.notify("approvals", approval.id);
}
