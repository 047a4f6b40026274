import { z } from "zod";
import { addSeconds } from "@/lib/base/wire/time";
import type { Approval as Row } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import type { Actor } from "@/lib/features/audit/view";
import { recordGrantStep } from "./record";

export const grantSchema = z.strictObject({
  minutes: z.int().min(1).max(480),
  max_uses: z.int().min(1).max(1_000_000).nullish(),
});
export type GrantTerms = z.output<typeof grantSchema>;

/** The caller has checked that the approval's rule allows it. */
export async function createGrant(
  tx: Tx,
  actor: Actor,
  approval: Omit<Row, "seq">,
  terms: GrantTerms,
): Promise<void> {
  const { workspaceId, keyId, keyName, toolName, skillName, conversationId, policyId, ruleId, ruleLabel } =
    approval;
  if (policyId === null || ruleId === null || ruleLabel === null) throw new Error("A grant needs a rule");
  const grant = await tx.db.grant.create({
    data: {
      ...{ workspaceId, keyId, keyName, toolName, skillName, conversationId, policyId, ruleId, ruleLabel },
      approvalId: approval.id,
      grantedBy: actor.name ?? "",
      createdAt: tx.now,
      expiresAt: addSeconds(tx.now, terms.minutes * 60),
      maxUses: terms.max_uses,
    },
  });
  recordGrantStep(tx, actor, "firewall_grant_create", grant);
}
