import { db } from "@/lib/db/client";
import { writeIn, type Tx } from "@/lib/db/write";
import { ApiError, found } from "@/lib/wire/error";
import { pathId } from "@/lib/wire/fields";
import { pageById, toPage, type Page, type PageQuery } from "@/lib/wire/page";
import { canSendWebhooks, webhookMessage } from "./enqueue";
import { deliveryView, type DeliveryView } from "./view";

export async function listDeliveries(workspaceId: number, query: PageQuery): Promise<Page<DeliveryView>> {
  const rows = await db().outboxMessage.findMany(pageById({ workspaceId }, query, "desc"));
  return toPage(rows, query, (row) => row.id, deliveryView);
}

function requireWebhook(tx: Tx): void {
  if (canSendWebhooks(tx.workspace)) return;
  throw new ApiError(409, "webhook_not_set", "Set approval_webhook_url and approval_webhook_secret first.");
}

export function sendTestDelivery(workspaceId: number): Promise<DeliveryView> {
  return writeIn(workspaceId, async (tx) => {
    requireWebhook(tx);
    tx.notify("deliveries");
    return deliveryView(
      await tx.db.outboxMessage.create({ data: webhookMessage(tx, "firewall.webhook.test", {}) }),
    );
  });
}

/** Sends a message again at once, under the same webhook-id and with a fresh round of retries. */
export function resendDelivery(workspaceId: number, idText: string): Promise<DeliveryView> {
  const where = { workspaceId, id: pathId(idText, "delivery") };
  return writeIn(workspaceId, async (tx) => {
    found(await tx.db.outboxMessage.findFirst({ where }), "delivery");
    requireWebhook(tx);
    tx.notify("deliveries");
    const data = { status: "pending", attempts: 0, nextAttemptAt: tx.now };
    return deliveryView(await tx.db.outboxMessage.update({ where, data }));
  });
}
