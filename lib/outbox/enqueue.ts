import { randomUUID } from "node:crypto";
import type { Approval, Prisma, Workspace } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";

export function canSendWebhooks(workspace: Workspace): boolean {
  return workspace.webhookUrl !== "" && workspace.webhookSecretSealed !== null;
}

/** An outbox row, due at once. Its body is fixed here, so that every try sends the same bytes. */
export function webhookMessage(tx: Tx, event: string, data: object): Prisma.OutboxMessageCreateManyInput {
  const workspaceId = tx.workspace.id;
  const occurredAt = tx.now.toISOString().replace("Z", "000000Z");
  return {
    messageId: `msg_${randomUUID()}`,
    workspaceId,
    event,
    body: JSON.stringify({ event, workspace_id: workspaceId, occurred_at: occurredAt, data }),
    status: "pending",
    nextAttemptAt: tx.now,
    createdAt: tx.now,
  };
}

/** Queues the messages that tell of an approval's new state. They never carry arguments. */
export function enqueueApprovalMessages(tx: Tx, approval: Omit<Approval, "seq">): void {
  const event = `firewall.approval.${approval.state}`;
  if (!canSendWebhooks(tx.workspace) || !tx.workspace.webhookEvents.split(",").includes(event)) return;
  const data = {
    approval_id: approval.id,
    tool_name: approval.toolName,
    request_id: approval.requestId,
    conversation_id: approval.conversationId ?? "",
    policy_id: approval.policyId ?? 0,
    rule_id: approval.ruleId ?? 0,
    state: approval.state === "pending" ? undefined : approval.state,
  };
  tx.insert("outboxMessage", { ...webhookMessage(tx, event, data), approvalId: approval.id });
  tx.notify("deliveries");
}
