import type { Event } from "@/lib/db/client";
import type { ReasonCode, Verdict } from "@/lib/engine/types";

export type EventView = {
  id: number;
  at: string;
  source: string;
  request_id: string;
  key_id: number;
  key_name: string;
  tool_name: string;
  skill_name: string | null;
  args_hash: string;
  verdict: Verdict;
  /** The verdict that shadow mode turned into `audit`. */
  shadow_verdict: Verdict | null;
  reason_code: ReasonCode;
  reason: string;
  policy_id: number | null;
  policy_name: string | null;
  rule_id: number | null;
  rule_label: string | null;
  approval_id: string | null;
  conversation_id: string | null;
  agent_run_id: string | null;
  agent_id: string | null;
  cost_cents: number | null;
};

export function eventView(row: Event): EventView {
  return {
    id: Number(row.id),
    at: row.at.toISOString(),
    source: row.source,
    request_id: row.requestId,
    key_id: row.keyId,
    key_name: row.keyName,
    tool_name: row.toolName,
    skill_name: row.skillName,
    args_hash: row.argsHash,
    verdict: row.verdict as Verdict,
    shadow_verdict: row.shadowVerdict as Verdict | null,
    reason_code: row.reasonCode as ReasonCode,
    reason: row.reason,
    policy_id: row.policyId,
    policy_name: row.policyName,
    rule_id: row.ruleId,
    rule_label: row.ruleLabel,
    approval_id: row.approvalId,
    conversation_id: row.conversationId,
    agent_run_id: row.agentRunId,
    agent_id: row.agentId,
    cost_cents: row.costCents,
  };
}
