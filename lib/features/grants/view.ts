import { z } from "zod";
import type { Grant } from "@/lib/db/client";

const grantViewSchema = z.object({
  id: z.int(),
  approval_id: z.string(),
  key_id: z.int(),
  key_name: z.string(),
  tool_name: z.string(),
  skill_name: z.string().nullable(),
  conversation_id: z.string().nullable(),
  policy_id: z.int(),
  rule_id: z.int(),
  rule_label: z.string(),
  granted_by: z.string(),
  created_at: z.iso.datetime(),
  expires_at: z.iso.datetime(),
  max_uses: z.int().nullable(),
  uses: z.int(),
});
export type GrantView = z.infer<typeof grantViewSchema>;

/** A grant as it stands now. */
export const grantStatusSchema = grantViewSchema
  .extend({
    granted_by_email: z.string().nullable(),
    ended_reason: z.string().nullable(),
    other_grants: z.int().describe("The other active grants that cover the same calls."),
  })
  .meta({ id: "Grant" });
export type GrantStatus = z.infer<typeof grantStatusSchema>;

export function grantView(row: Grant): GrantView {
  return {
    id: row.id,
    approval_id: row.approvalId,
    key_id: row.keyId,
    key_name: row.keyName,
    tool_name: row.toolName,
    skill_name: row.skillName,
    conversation_id: row.conversationId,
    policy_id: row.policyId,
    rule_id: row.ruleId,
    rule_label: row.ruleLabel,
    granted_by: row.grantedBy,
    created_at: row.createdAt.toISOString(),
    expires_at: row.expiresAt.toISOString(),
    max_uses: row.maxUses,
    uses: row.uses,
  };
}
