// A device that misses what its member's other devices got has a delivery of its own. Retrying the member's would
// repeat it on the others, and hold their next messages back.
import { db, now, type OutboxMessage, type Prisma, type PushDevice } from "@/lib/db/client";
import { selectRows } from "@/lib/db/select-rows";
import { writeIn } from "@/lib/db/write";
import { audienceIn, type Recipient } from "@/lib/features/approvals/audience";
import { isPending } from "@/lib/features/approvals/record";
import { withVotes } from "@/lib/features/approvals/votes";
import { mutedKinds, quietHoursOf } from "@/lib/features/notifications/choices";
import type { Digest } from "@/lib/features/notifications/digest";
import { quietUntil } from "@/lib/features/notifications/quiet-hours";
import { afterAttempt, cancellation, type Attempt } from "@/lib/features/outbox/attempt";
import { testEvent } from "@/lib/features/outbox/deliveries";
import { newMessage } from "@/lib/features/outbox/message";
import { DIGEST_EVENT } from "@/lib/features/outbox/webhook-events";
import { sendPush, type Push } from "./send";
import type { PushNote } from "./view";

export interface Tried {
  device: PushDevice;
  outcome: Attempt;
}

/** The body of such a delivery. */
interface Missed {
  deviceId: number;
  memberId: number;
  holdIds: string[];
  note: PushNote;
  expiresAt: string;
}

export function devicesOfMember(memberId: number): Prisma.PushDeviceWhereInput {
  return { session: { user: { members: { some: { id: memberId } } } } };
}

/** Each replaces the one that waits for its device, so a device that stays dead has one at a time. */
export function queueMissed(to: Recipient, digest: Digest, push: Push, missed: Tried[]): Promise<void> {
  const workspaceId = digest.workspace.id;
  const holdIds = digest.holds.map(({ id }) => id);
  return writeIn(workspaceId, async (tx) => {
    const waiting = await tx.db.outboxMessage.findMany({
      where: { workspaceId, destination: "push", nextAttemptAt: { gt: new Date(0) }, memberId: null },
    });
    for (const { device, outcome } of missed) {
      for (const older of waiting.filter(({ body }) => (JSON.parse(body) as Missed).deviceId === device.id)) {
        const data = cancellation(older, "a newer message replaced it");
        await tx.db.outboxMessage.update({ where: { id: older.id }, data });
      }
      const expiresAt = push.expiresAt.toISOString();
      const body: Missed = {
        deviceId: device.id,
        memberId: to.memberId,
        holdIds,
        note: push.note,
        expiresAt,
      };
      const message = await tx.db.outboxMessage.create({
        data: {
          ...newMessage(tx, "push", digest.total > 0 ? DIGEST_EVENT : testEvent("push")),
          recipient: `${to.email} (${device.name})`,
          approvalId: digest.total === 1 ? holdIds[0] : null,
          holdCount: digest.total,
          body: JSON.stringify(body),
        },
      });
      await tx.db.outboxMessage.update({
        where: { id: message.id },
        data: afterAttempt(message, outcome, tx.now),
      });
    }
    tx.notify("deliveries");
  });
}

async function whyNotNow(workspaceId: number, { memberId, holdIds }: Missed): Promise<string | null> {
  const member = await db().member.findFirst({ where: { workspaceId, id: memberId } });
  if (!member) return "the member had left";
  if (holdIds.length === 0) return null;
  if (mutedKinds(member).includes("push")) return "the member turned the channel off";
  if (quietUntil(quietHoursOf(member), now())) return "the member's quiet hours had begun";
  const rows = await selectRows(db(), "approval", workspaceId, "id", holdIds);
  const holds = await withVotes(
    db(),
    workspaceId,
    rows.filter((row) => isPending(row, now())),
  );
  const audience = await audienceIn(db(), workspaceId);
  const waits = holds.flatMap(audience).some((recipient) => recipient.memberId === memberId);
  return waits ? null : "no hold was waiting for the member any more";
}

export async function sendMissed(
  { workspaceId, body }: OutboxMessage,
  signal: AbortSignal,
): Promise<Attempt> {
  const missed = JSON.parse(body) as Missed;
  const reason = await whyNotNow(workspaceId, missed);
  const where = { id: missed.deviceId, ...devicesOfMember(missed.memberId) };
  const device = await db().pushDevice.findFirst({ where });
  if (reason || !device) return { result: "cancelled", error: reason ?? "the device had been removed" };
  const outcome = await sendPush(
    device,
    { note: missed.note, expiresAt: new Date(missed.expiresAt) },
    signal,
  );
  // Another device of the member's has the message.
  return { ...outcome, isolated: outcome.result !== "delivered" };
}
