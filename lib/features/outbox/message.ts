import { randomUUID } from "node:crypto";
import type { OutboxMessage, Prisma } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import { KINDS, type Destination } from "./kinds";

export type NewMessage = Prisma.OutboxMessageCreateManyInput;

function eventBody(tx: Tx, event: string, data: object): string {
  const occurredAt = tx.now.toISOString().replace("Z", "000000Z");
  return JSON.stringify({ event, workspace_id: tx.workspace.id, occurred_at: occurredAt, data });
}

/** An outbox row, due at once. An event's body is fixed here, so that every try sends the same bytes. */
export function newMessage(tx: Tx, destination: Destination, event: string, data: object = {}): NewMessage {
  return {
    messageId: `msg_${randomUUID()}`,
    workspaceId: tx.workspace.id,
    destination,
    event,
    body: KINDS[destination].sends === "event" ? eventBody(tx, event, data) : "",
    status: "pending",
    nextAttemptAt: tx.now,
    createdAt: tx.now,
  };
}

/** The same message with a fresh round of tries. An event keeps its id, by which its receiver knows a repeat. */
export function copyOf(tx: Tx, message: OutboxMessage): NewMessage {
  const { event, body, messageId, approvalId, groupName, memberId, recipient } = message;
  const { firstNoticeId, lastNoticeId, holdCount } = message;
  const destination = message.destination as Destination;
  return {
    ...newMessage(tx, destination, event),
    ...{ body, approvalId, groupName, memberId, recipient, firstNoticeId, lastNoticeId, holdCount },
    // A mailbox would drop a second message with the id of the first.
    ...(KINDS[destination].sends !== "digest" && { messageId }),
  };
}
