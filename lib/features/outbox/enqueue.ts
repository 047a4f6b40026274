import { approvalUrl } from "@/lib/base/runtime/approval-url";
import type { Approval } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import { listeningTo } from "./channel";
import { DESTINATIONS, KINDS, kindsThatSend, type Destination } from "./kinds";
import { newMessage } from "./message";
import { ESCALATED_EVENT, REMINDER_EVENT } from "./webhook-events";

type Hold = Omit<Approval, "seq">;

export type Notice = { kind: "reminder" } | { kind: "escalation"; group: string };

const KEPT_UP_TO_DATE = kindsThatSend("state");
const TOLD_OF_ENDINGS = [...kindsThatSend("event"), ...KEPT_UP_TO_DATE];

/** It never carries arguments. */
function eventData(approval: Hold, group: string | undefined): object {
  return {
    approval_id: approval.id,
    tool_name: approval.toolName,
    request_id: approval.requestId,
    conversation_id: approval.conversationId ?? "",
    policy_id: approval.policyId ?? 0,
    rule_id: approval.ruleId ?? 0,
    state: approval.state === "pending" ? undefined : approval.state,
    approval_url: approvalUrl(approval.id),
    group,
    edited_paths: approval.editedJson === null ? undefined : (JSON.parse(approval.editedJson) as string[]),
  };
}

function enqueue(
  tx: Tx,
  approval: Hold,
  event: string,
  kinds: readonly Destination[],
  group?: string,
): boolean {
  const listening = listeningTo(tx.workspace, event, kinds);
  if (listening.length === 0) return false;
  const shared = listening.filter((kind) => KINDS[kind].sends !== "digest");
  const about = { approvalId: approval.id, groupName: group };
  for (const kind of shared)
    tx.insert("outboxMessage", { ...newMessage(tx, kind, event, eventData(approval, group)), ...about });
  // One row however many members there are. Who is told is worked out later, away from the gate.
  if (shared.length < listening.length)
    tx.insert("notice", { ...about, workspaceId: tx.workspace.id, event, expiresAt: approval.expiresAt });
  tx.notify("deliveries");
  return true;
}

/** Queues the messages that tell of an approval's new state. */
export function enqueueApprovalMessages(tx: Tx, approval: Hold): void {
  const kinds = approval.state === "pending" ? DESTINATIONS : TOLD_OF_ENDINGS;
  enqueue(tx, approval, `firewall.approval.${approval.state}`, kinds);
}

/** For a change that leaves the state as it is, such as a vote. It only brings posted messages up to date. */
export function enqueueUpdate(tx: Tx, approval: Hold, event: string): void {
  enqueue(tx, approval, event, KEPT_UP_TO_DATE);
}

/** Queues a reminder or an escalation on every channel that takes it, and says whether there was one. */
export function enqueueNotice(tx: Tx, approval: Hold, notice: Notice): boolean {
  return notice.kind === "reminder"
    ? enqueue(tx, approval, REMINDER_EVENT, DESTINATIONS)
    : enqueue(tx, approval, ESCALATED_EVENT, DESTINATIONS, notice.group);
}
