import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { shuttingDown } from "@/lib/base/runtime/shutdown";
import { db } from "@/lib/db/client";
import { writeIn } from "@/lib/db/write";
import type { Caller } from "@/lib/features/access/caller";
import { requireSetUp, testEvent } from "@/lib/features/outbox/deliveries";
import { newMessage } from "@/lib/features/outbox/message";
import { deliveryView, type DeliveryView } from "@/lib/features/outbox/view";
import { limitTests } from "./limit-tests";
import { personalKindField } from "./settings";
import { SEND_MS } from "./turn";

const LOOK_EVERY_MS = 100;

export const testSchema = z.strictObject({ channel: personalKindField });

/** Sends the caller a test, whatever their choices, and waits for its one try. Tests asked for meanwhile share it. */
export async function sendTestToSelf(
  caller: Caller,
  { channel }: z.output<typeof testSchema>,
): Promise<DeliveryView> {
  const { workspaceId, id: memberId, email } = caller;
  await limitTests(email);
  const event = testEvent(channel);
  let message = await writeIn(workspaceId, async (tx) => {
    requireSetUp(tx, channel);
    tx.notify("deliveries");
    const waiting = {
      workspaceId,
      destination: channel,
      nextAttemptAt: { gt: new Date(0) },
      memberId,
      event,
    };
    const data = { ...newMessage(tx, channel, event), memberId, recipient: email };
    return (await tx.db.outboxMessage.findFirst({ where: waiting })) ?? tx.db.outboxMessage.create({ data });
  });
  const giveUpAt = performance.now() + SEND_MS + 2000;
  while (message.status === "pending" && performance.now() < giveUpAt && !shuttingDown.aborted) {
    await sleep(LOOK_EVERY_MS);
    message = await db().outboxMessage.findUniqueOrThrow({ where: { id: message.id } });
  }
  return deliveryView(message);
}
