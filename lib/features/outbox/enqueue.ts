import { randomUUID } from "node:crypto";
import type { Approval, OutboxMessage, Prisma, Workspace } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import type { Destination } from "./view";

export function canSendWebhooks(workspace: Workspace): boolean {
  return workspace.webhookUrl !== "" && workspace.webhookSecretSealed !== null;
}

export function canSendToSlack(workspace: Workspace): boolean {
  return workspace.slackTokenSealed !== null;
}

export const SLACK_DISCONNECTED = "Slack was disconnected";

function dueNow(
  tx: Tx,
  destination: Destination,
  event: string,
  body: string,
): Prisma.OutboxMessageCreateManyInput {
  return {
    messageId: `msg_${randomUUID()}`,
    workspaceId: tx.workspace.id,
    destination,
    event,
    body,
    status: "pending",
    nextAttemptAt: tx.now,
    createdAt: tx.now,
  };
}

/** The same bytes under the same webhook-id, with a fresh round of tries. */
export function copyOf(tx: Tx, message: OutboxMessage): Prisma.OutboxMessageCreateManyInput {
  const { destination, event, body, messageId, approvalId } = message;
  return { ...dueNow(tx, destination as Destination, event, body), messageId, approvalId };
}

export function slackMessage(tx: Tx, event: string): Prisma.OutboxMessageCreateManyInput {
  return dueNow(tx, "slack", event, "");
}

/** Has the approval's message in Slack posted, or brought up to date. */
export function enqueueSlackMessage(tx: Tx, approvalId: string, event: string): void {
  if (!canSendToSlack(tx.workspace)) return;
  tx.insert("outboxMessage", { ...slackMessage(tx, event), approvalId });
  tx.notify("deliveries");
}

/** An outbox row, due at once. Its body is fixed here, so that every try sends the same bytes. */
export function webhookMessage(tx: Tx, event: string, data: object): Prisma.OutboxMessageCreateManyInput {
  const occurredAt = tx.now.toISOString().replace("Z", "000000Z");
  const body = JSON.stringify({ event, workspace_id: tx.workspace.id, occurred_at: occurredAt, data });
  return dueNow(tx, "webhook", event, body);
}

/** Queues the messages that tell of an approval's new state. They never carry arguments. */
export function enqueueApprovalMessages(tx: Tx, approval: Omit<Approval, "seq">): void {
  const event = `firewall.approval.${approval.state}`;
  enqueueSlackMessage(tx, approval.id, event);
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
