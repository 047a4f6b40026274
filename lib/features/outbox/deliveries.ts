import { ApiError } from "@/lib/base/wire/error";
import { writeIn, type Tx } from "@/lib/db/write";
import { canSendToSlack, canSendWebhooks, slackMessage, webhookMessage } from "./enqueue";
import { deliveryView, type DeliveryView, type Destination } from "./view";

export function requireSetUp({ workspace }: Tx, destination: string): void {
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
