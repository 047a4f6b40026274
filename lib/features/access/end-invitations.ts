import type { Invitation } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import { audit } from "@/lib/features/audit/record";
import type { Actor, Target } from "@/lib/features/audit/view";

export function invitationTarget({ id, email }: Invitation): Target {
  return { type: "invitation", id, name: email };
}

/** Deletes invitations that something else has made void, and audits those that were still open. */
export async function endInvitations(
  tx: Tx,
  which: { invitedBy: number } | { email: string },
  actor: Actor,
  reason: string,
): Promise<void> {
  const where = { workspaceId: tx.workspace.id, ...which };
  const open = { where: { ...where, expiresAt: { gt: tx.now } }, orderBy: { id: "asc" } } as const;
  for (const row of await tx.db.invitation.findMany(open)) {
    audit(tx, actor, "invitation_revoke", invitationTarget(row), { before: { role: row.role }, reason });
  }
  await tx.db.invitation.deleteMany({ where });
}
