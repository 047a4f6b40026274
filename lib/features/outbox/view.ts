import { isoOrNull } from "@/lib/base/wire/time";
import type { OutboxMessage } from "@/lib/db/client";

export const DESTINATIONS = ["webhook", "slack"] as const;
export type Destination = (typeof DESTINATIONS)[number];

export type DeliveryView = {
  id: number;
  destination: Destination;
  webhook_id: string;
  event: string;
  approval_id: string | null;
  approval: { tool_name: string; state: string } | null;
  status: "pending" | "delivered" | "failed" | "cancelled";
  attempts: number;
  last_status: number | null;
  last_error: string | null;
  next_attempt_at: string | null;
  created_at: string;
  delivered_at: string | null;
};

export function deliveryView(row: OutboxMessage, approval: DeliveryView["approval"] = null): DeliveryView {
  return {
    id: row.id,
    destination: row.destination as Destination,
    webhook_id: row.messageId,
    event: row.event,
    approval_id: row.approvalId,
    approval,
    status: row.status as DeliveryView["status"],
    attempts: row.attempts,
    last_status: row.lastStatus,
    last_error: row.lastError,
    next_attempt_at: isoOrNull(row.nextAttemptAt),
    created_at: row.createdAt.toISOString(),
    delivered_at: isoOrNull(row.deliveredAt),
  };
}
