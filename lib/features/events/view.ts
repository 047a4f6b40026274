import { z } from "zod";
import type { Event } from "@/lib/db/client";
import { REASON_CODES, VERDICTS, type Verdict } from "@/lib/engine/types";

/** The added codes are for a call that was stopped by something other than its own verdict. */
const EVENT_REASON_CODES = [...REASON_CODES, "answer_blocked", "answer_held", "server_unavailable"] as const;
export type EventReasonCode = (typeof EVENT_REASON_CODES)[number];

export const eventViewSchema = z
  .object({
    id: z.int(),
    at: z.iso.datetime(),
    source: z.string().describe("The way in by which the call came."),
    request_id: z.string(),
    key_id: z.int(),
    key_name: z.string(),
    tool_name: z.string(),
    skill_name: z.string().nullable(),
    args_hash: z.string(),
    verdict: z.enum(VERDICTS),
    shadow_verdict: z.enum(VERDICTS).nullable().describe("The verdict that shadow mode turned into audit."),
    reason_code: z.enum(EVENT_REASON_CODES),
    reason: z.string(),
    policy_id: z.int().nullable(),
    policy_name: z.string().nullable(),
    rule_id: z.int().nullable(),
    rule_label: z.string().nullable(),
    approval_id: z.string().nullable(),
    conversation_id: z.string().nullable(),
    agent_run_id: z.string().nullable(),
    agent_id: z.string().nullable(),
    cost_cents: z.number().nullable(),
  })
  .meta({ id: "Event" });
export type EventView = z.infer<typeof eventViewSchema>;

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
    reason_code: row.reasonCode as EventReasonCode,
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
