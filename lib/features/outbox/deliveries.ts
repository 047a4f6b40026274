import { ApiError } from "@/lib/base/wire/error";
import { writeIn, type Tx } from "@/lib/db/write";
import { isSetUp } from "./channel";
import { KINDS, type Destination } from "./kinds";
import { newMessage } from "./message";
import { deliveryView, type DeliveryView } from "./view";

export function requireSetUp({ workspace }: Tx, destination: Destination): void {
  const { code, message } = KINDS[destination].notSetUp;
  if (!isSetUp(workspace, destination)) throw new ApiError(409, code, message);
}

export function testEvent(destination: Destination): string {
  return `firewall.${destination}.test`;
}

export function sendTestDelivery(workspaceId: number, destination: Destination): Promise<DeliveryView> {
  return writeIn(workspaceId, async (tx) => {
    requireSetUp(tx, destination);
    tx.notify("deliveries");
    const data = newMessage(tx, destination, testEvent(destination));
    return deliveryView(await tx.db.outboxMessage.create({ data }));
  });
}
