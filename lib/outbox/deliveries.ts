import { z } from "zod";
import { db } from "@/lib/db/client";
import { writeIn, type Tx } from "@/lib/db/write";
import { ApiError, found } from "@/lib/wire/error";
import { pathId } from "@/lib/wire/fields";
import { pageById, pageQuery, toPage, type Page } from "@/lib/wire/page";
import { canSendToSlack, canSendWebhooks, slackMessage, webhookMessage } from "./enqueue";
import { deliveryView, DESTINATIONS, type DeliveryView, type Destination } from "./view";

export const deliveriesQuery = pageQuery.extend({ destination: z.enum(DESTINATIONS).optional() });

export async function listDeliveries(
  workspaceId: number,
  query: z.output<typeof deliveriesQuery>,
): Promise<Page<DeliveryView>> {
  const where = { workspaceId, destination: query.destination };
  const rows = await db().outboxMessage.findMany(pageById(where, query, "desc"));
  return toPage(rows, query, (row) => row.id, deliveryView);
}

function requireSetUp({ workspace }: Tx, destination: string): void {
  if (destination === "slack" && !canSendToSlack(workspace))
    throw new ApiError(409, "slack_not_connected", "Connect Slack first.");
  if (destination === "webhook" && !canSendWebhooks(workspace))
    throw new ApiError(409, "webhook_not_set", "Set approval_webhook_url and approval_webhook_secret first.");
}

export function sendTestDelivery(workspaceId: number, destination: Destination): Promise<DeliveryView> {
  return writeIn(workspaceId, async (tx) => {
    requireSetUp(tx, destination);
    tx.notify("deliveries");
    const event = `firewall.${destination}.test`;
    const data = destination === "slack" ? slackMessage(tx, event) : webhookMessage(tx, event, {});
    return deliveryView(await tx.db.outboxMessage.create({ data }));
  });
}

/** Sends a message again at once, under the same webhook-id and with a fresh round of retries. */
export function resendDelivery(workspaceId: number, idText: string): Promise<DeliveryView> {
  const where = { workspaceId, id: pathId(idText, "delivery") };
  return writeIn(workspaceId, async (tx) => {
    requireSetUp(tx, found(await tx.db.outboxMessage.findFirst({ where }), "delivery").destination);
    tx.notify("deliveries");
    const data = { status: "pending", attempts: 0, nextAttemptAt: tx.now };
    return deliveryView(await tx.db.outboxMessage.update({ where, data }));
  });
}
