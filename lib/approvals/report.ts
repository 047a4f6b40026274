import type { Tx } from "@/lib/db/write";
import { recordEvent } from "@/lib/events/record";
import { enqueueApprovalMessages } from "@/lib/outbox/enqueue";
import type { Approval, State } from "./record";

const LYNX_EVENTS: Record<State, { verdict: string; reasonCode: string; reason: string }> = {
  pending: {
    verdict: "pending_approval",
    reasonCode: "rule_matched",
    reason: "the agent's own policy asked",
  },
  approved: { verdict: "allow", reasonCode: "approved", reason: "approved by a reviewer" },
  rejected: { verdict: "deny", reasonCode: "approval_rejected", reason: "rejected by a reviewer" },
  expired: { verdict: "deny", reasonCode: "approval_rejected", reason: "nobody approved it in time" },
};

/** A Lynx client never retries through the gate, so its run's timeline is written from the approval. */
export function recordLynxEvent(tx: Tx, approval: Approval): void {
  const {
    source,
    requestId,
    keyId,
    keyName,
    toolName,
    argsHash,
    policyName,
    conversationId,
    agentRunId,
    agentId,
  } = approval;
  const call = {
    source,
    requestId,
    keyId,
    keyName,
    toolName,
    argsHash,
    policyName,
    conversationId,
    agentRunId,
    agentId,
  };
  recordEvent(tx, { ...call, ...LYNX_EVENTS[approval.state as State], approvalId: approval.id });
}

/** Tells the outside that an approval is no longer pending. */
export function reportResolution(tx: Tx, approval: Approval): void {
  enqueueApprovalMessages(tx, approval);
  if (approval.source === "lynx") recordLynxEvent(tx, approval);
}
