import type { Grant } from "@/lib/db/client";

export type GrantView = {
  id: number;
  approval_id: string;
  key_id: number;
  key_name: string;
  tool_name: string;
  skill_name: string | null;
  conversation_id: string | null;
  policy_id: number;
  rule_id: number;
  rule_label: string;
  granted_by: string;
  created_at: string;
  expires_at: string;
  max_uses: number | null;
  uses: number;
};

/** A grant as it stands now. */
export type GrantStatus = GrantView & {
  granted_by_email: string | null;
  ended_reason: string | null;
  /** The other active grants that cover the same calls. */
  other_grants: number;
};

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
