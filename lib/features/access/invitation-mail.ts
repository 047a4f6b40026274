import { seal, unseal } from "@/lib/base/crypto/seal";
import { config } from "@/lib/base/runtime/config";
import type { Db, Invitation, OutboxMessage } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import { isSetUp } from "@/lib/features/outbox/channel";
import { newMessage } from "@/lib/features/outbox/message";
import { INVITATION_EVENT } from "@/lib/features/outbox/webhook-events";

const secretOwner = (id: number): string => `link of invitation ${id}`;

/** The secret is in the fragment, which no proxy logs. */
export function invitationUrl(secret: string): string {
  return `${config().url}/invite#${secret}`;
}

/** Queues the invitation's mail, if there is a mail server. The secret is kept sealed, and goes with the invitation. */
export async function mailInvitation(
  tx: Tx,
  { id, email }: Invitation,
  secret: string,
): Promise<OutboxMessage | undefined> {
  if (!isSetUp(tx.workspace, "email")) return undefined;
  const data = { ...newMessage(tx, "email", INVITATION_EVENT), recipient: email, body: String(id) };
  const message = await tx.db.outboxMessage.create({ data });
  const secretSealed = seal(secret, secretOwner(id));
  await tx.db.invitation.update({ where: { id }, data: { secretSealed, deliveryId: message.id } });
  tx.notify("deliveries");
  return message;
}

/** What an invitation's mail needs. Null once it has been accepted, revoked or replaced, or has expired. */
export async function openMailedInvitation(
  from: Db,
  { workspaceId, body }: OutboxMessage,
  now: Date,
): Promise<{ invitation: Invitation; workspace: string; inviter: string; url: string } | null> {
  const invitation = await from.invitation.findFirst({
    where: { workspaceId, id: Number(body), expiresAt: { gt: now } },
    include: { workspace: true },
  });
  if (!invitation?.secretSealed) return null;
  const inviter = await from.member.findUnique({
    where: { id: invitation.invitedBy },
    include: { user: true },
  });
  const url = invitationUrl(unseal(invitation.secretSealed, secretOwner(invitation.id)));
  return {
    invitation,
    workspace: invitation.workspace.name,
    inviter: inviter?.user.email ?? "An admin",
    url,
  };
}
