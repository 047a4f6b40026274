import { z } from "zod";
import { newCredential } from "@/lib/base/crypto/credential";
import { found } from "@/lib/base/wire/error";
import { emailField, pathId } from "@/lib/base/wire/fields";
import { pageById, toPage, type Deleted, type Page, type PageQuery } from "@/lib/base/wire/page";
import { addSeconds } from "@/lib/base/wire/time";
import { db, now, type Invitation, type OutboxMessage } from "@/lib/db/client";
import { writeIn } from "@/lib/db/write";
import { audit } from "@/lib/features/audit/record";
import { deliveryView, deliveryViewSchema } from "@/lib/features/outbox/view";
import type { Caller } from "./caller";
import { endInvitations, invitationTarget } from "./end-invitations";
import { invitationUrl, mailInvitation } from "./invitation-mail";
import { refuseExistingMember } from "./members";
import { ROLES, type Role } from "./roles";

const LIFETIME_SECONDS = 7 * 86_400;

export const invitationViewSchema = z
  .object({
    id: z.int(),
    email: z.string(),
    role: z.enum(ROLES),
    expires_at: z.iso.datetime(),
    delivery: deliveryViewSchema.nullable().describe("Its latest email. Null if it was not sent by email."),
  })
  .meta({ id: "Invitation" });
export type InvitationView = z.infer<typeof invitationViewSchema>;

export const newInvitationSchema = invitationViewSchema
  .extend({ url: z.string().describe("The link to send. It is given only once.") })
  .meta({ id: "NewInvitation" });
export type NewInvitation = z.infer<typeof newInvitationSchema>;

function invitationView({ id, email, role, expiresAt }: Invitation, mail?: OutboxMessage): InvitationView {
  return {
    id,
    email,
    role: role as Role,
    expires_at: expiresAt.toISOString(),
    delivery: mail ? deliveryView(mail) : null,
  };
}

export async function listInvitations(workspaceId: number, query: PageQuery): Promise<Page<InvitationView>> {
  const rows = await db().invitation.findMany(pageById({ workspaceId, expiresAt: { gt: now() } }, query));
  const ids = rows.flatMap(({ deliveryId }) => deliveryId ?? []);
  const mails = await db().outboxMessage.findMany({ where: { workspaceId, id: { in: ids } } });
  const mailOf = ({ deliveryId }: Invitation): OutboxMessage | undefined =>
    mails.find(({ id }) => id === deliveryId);
  return toPage(
    rows,
    query,
    (row) => row.id,
    (row) => invitationView(row, mailOf(row)),
  );
}

export const invitationSchema = z.strictObject({ email: emailField, role: z.enum(ROLES) });

/** Replaces any earlier invitation for the email. */
export function invite(
  caller: Caller,
  { email, role }: z.output<typeof invitationSchema>,
): Promise<NewInvitation> {
  const { workspaceId } = caller;
  const { secret, hash } = newCredential("inv");
  return writeIn(workspaceId, async (tx) => {
    await refuseExistingMember(tx, email);
    await endInvitations(tx, { email }, caller.actor, "A new invitation replaced it.");
    const expiresAt = addSeconds(tx.now, LIFETIME_SECONDS);
    const row = await tx.db.invitation.create({
      data: { workspaceId, email, role, hash, invitedBy: caller.id, expiresAt },
    });
    audit(tx, caller.actor, "invitation_create", invitationTarget(row), { after: { role } });
    tx.notify("config");
    return { ...invitationView(row, await mailInvitation(tx, row, secret)), url: invitationUrl(secret) };
  });
}

export function revokeInvitation(caller: Caller, idText: string): Promise<Deleted> {
  const where = { workspaceId: caller.workspaceId, id: pathId(idText, "invitation") };
  return writeIn(caller.workspaceId, async (tx) => {
    const row = found(await tx.db.invitation.findFirst({ where }), "invitation");
    await tx.db.invitation.delete({ where });
    audit(tx, caller.actor, "invitation_revoke", invitationTarget(row), { before: { role: row.role } });
    tx.notify("config");
    return { id: row.id, deleted: true };
  });
}
