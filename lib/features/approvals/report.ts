import type { Tx } from "@/lib/db/write";
import { recordEvent } from "@/lib/features/events/record";
import { enqueueApprovalMessages } from "@/lib/features/outbox/enqueue";
import type { ApprovalRow, State } from "./record";
import { ENDINGS } from "./wording";

const EVENTS: Record<State, { verdict: string; reasonCode: string; reason: string }> = {
  pending: {
    verdict: "pending_approval",
    reasonCode: "rule_matched",
    reason: "the agent's own policy asked",
  },
  approved: { verdict: "allow", reasonCode: "approved", reason: "approved by a reviewer" },
  rejected: { verdict: "deny", reasonCode: "approval_rejected", reason: "rejected by a reviewer" },
  expired: { verdict: "deny", reasonCode: "approval_rejected", reason: "nobody approved it in time" },
};

/** An event written from an approval, for a call that the engine does not see: Lynx's, or an erased completion's. */
export function recordApprovalEvent(tx: Tx, approval: ApprovalRow): void {
  const { source, requestId, keyId, keyName, toolName, argsHash, policyName } = approval;
  const call = { source, requestId, keyId, keyName, toolName, argsHash, policyName };
  const { id: approvalId, conversationId, agentRunId, agentId, endedReason } = approval;
  const endedEarly = approval.state === "expired" && endedReason && endedReason !== "timeout";
  recordEvent(tx, {
    ...call,
    approvalId,
    conversationId,
    agentRunId,
    agentId,
    ...EVENTS[approval.state as State],
    ...(endedEarly && { reason: ENDINGS[endedReason] }),
  });
}

/** Tells the outside that an approval is no longer pending. */
export function reportResolution(tx: Tx, approval: ApprovalRow): void {
  enqueueApprovalMessages(tx, approval);
  if (approval.source === "lynx") recordApprovalEvent(tx, approval);
}
