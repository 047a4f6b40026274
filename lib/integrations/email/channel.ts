import { db, now, type OutboxMessage } from "@/lib/db/client";
import { openMailedInvitation } from "@/lib/features/access/invitation-mail";
import type { PersonalChannel } from "@/lib/features/notifications/personal-channel";
import type { Attempt } from "@/lib/features/outbox/attempt";
import { digestLetter, invitationLetter } from "./letters";
import { sendMail } from "./send";

async function sendInvitation(message: OutboxMessage, signal: AbortSignal): Promise<Attempt> {
  const open = await openMailedInvitation(db(), message, now());
  if (!open) return { result: "cancelled", error: "the invitation had already ended" };
  const { invitation, ...details } = open;
  const letter = invitationLetter(invitation, details, now());
  const outcome = await sendMail(invitation.email, message.messageId, letter, signal);
  // No hold goes to a mistyped address, and the list of invitations shows its refusal.
  return { ...outcome, isolated: outcome.refusedAddress };
}

export const emailChannel: PersonalChannel = {
  kind: "email",
  reachableIn: () => Promise.resolve(() => true),
  send: ({ email }, digest, signal) => sendMail(email, digest.id, digestLetter(digest, now()), signal),
  sendOther: sendInvitation,
};
