import { z } from "zod";
import { isoOrNull } from "@/lib/base/wire/time";
import type { OutboxMessage } from "@/lib/db/client";

export const DESTINATIONS = ["webhook", "slack"] as const;
export type Destination = (typeof DESTINATIONS)[number];

export const deliveryViewSchema = z
  .object({
    id: z.int(),
    destination: z.enum(DESTINATIONS),
    webhook_id: z.string(),
    event: z.string(),
    approval_id: z.string().nullable(),
    approval: z.object({ tool_name: z.string(), state: z.string() }).nullable(),
    status: z.enum(["pending", "delivered", "failed", "cancelled"]),
    attempts: z.int(),
    last_status: z.int().nullable().describe("The HTTP status of the last attempt."),
    last_error: z.string().nullable(),
    next_attempt_at: z.iso.datetime().nullable(),
    created_at: z.iso.datetime(),
    delivered_at: z.iso.datetime().nullable(),
  })
  .meta({ id: "Delivery" });
export type DeliveryView = z.infer<typeof deliveryViewSchema>;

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
