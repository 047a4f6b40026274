import type { Member } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import type { Destination } from "@/lib/features/outbox/kinds";
import { newMessage } from "@/lib/features/outbox/message";
import { DIGEST_EVENT } from "@/lib/features/outbox/webhook-events";
import { nextTimeFor } from "./pace";

export type MemberWithUser = Member & { user: { email: string; name: string } };
export const WITH_USER = { user: { select: { email: true, name: true } } };

/** A digest is a span of notices. Which of them it tells of is worked out each time that it is tried. */
export function queueDigest(
  tx: Tx,
  kind: Destination,
  member: MemberWithUser,
  span: { firstNoticeId: number; lastNoticeId: number },
): void {
  tx.insert("outboxMessage", {
    ...newMessage(tx, kind, DIGEST_EVENT),
    ...span,
    memberId: member.id,
    recipient: member.user.email,
    nextAttemptAt: nextTimeFor(member, kind, tx.now),
  });
  tx.notify("deliveries");
}
