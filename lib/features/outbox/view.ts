import { z } from "zod";
import { isoOrNull } from "@/lib/base/wire/time";
import type { OutboxMessage } from "@/lib/db/client";
import { DESTINATIONS, type Destination } from "./kinds";

export const deliveryViewSchema = z
  .object({
    id: z.int(),
    destination: z.enum(DESTINATIONS),
    webhook_id: z.string(),
    recipient: z.string().nullable().describe("An email address, or a group's Slack channel."),
    event: z.string(),
    holds: z
      .int()
      .nullable()
      .describe("How many holds a message to a member told of. 101 means more than 100."),
    approval_id: z.string().nullable(),
    approval: z.object({ tool_name: z.string(), state: z.string() }).nullable(),
    status: z.enum(["pending", "delivered", "failed", "cancelled"]),
    attempts: z.int(),
    last_status: z.int().nullable().describe("The HTTP or SMTP status of the last attempt."),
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
    recipient: row.recipient || null,
    event: row.event,
    holds: row.holdCount,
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
