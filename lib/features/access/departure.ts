import { z } from "zod";
import { db, now } from "@/lib/db/client";
import type { AuditAction } from "@/lib/features/audit/actions";
import { auditView } from "@/lib/features/audit/view";
import { findChannel } from "@/lib/features/outbox/channel";
import type { Destination } from "@/lib/features/outbox/kinds";
import { findMember } from "./members";

const secretOriginSchema = z
  .enum(["this_member", "someone_else"])
  .nullable()
  .describe(
    "Null while the secret decides nothing. One that another member set may still have been passed on.",
  );
export type SecretOrigin = z.infer<typeof secretOriginSchema>;

/** What removing or demoting a member would end, and the ways of deciding that it would leave open. */
export const departureSchema = z
  .object({
    open_invitations: z.int(),
    webhook_secret_set_by: secretOriginSchema,
    slack_secret_set_by: secretOriginSchema,
  })
  .meta({ id: "Departure" });
export type Departure = z.infer<typeof departureSchema>;

export async function readDeparture(workspaceId: number, idText: string): Promise<Departure> {
  const member = await findMember(db(), workspaceId, idText);
  const workspace = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } });

  const lastToSet = async (action: AuditAction, ...changes: string[]): Promise<SecretOrigin> => {
    const entry = await db().auditEntry.findFirst({
      where: { workspaceId, action, OR: changes.map((contains) => ({ detailsJson: { contains } })) },
      orderBy: { seq: "desc" },
    });
    return entry && auditView(entry).actor.email === member.user.email ? "this_member" : "someone_else";
  };
  const hasSecret = async (kind: Destination): Promise<boolean> =>
    Boolean((await findChannel(db(), workspaceId, kind))?.secretSealed);
  const takesCallbacks = workspace.callbackEnabled && (await hasSecret("webhook"));
  return {
    open_invitations: await db().invitation.count({
      where: { workspaceId, invitedBy: member.id, expiresAt: { gt: now() } },
    }),
    webhook_secret_set_by: takesCallbacks
      ? await lastToSet(
          "firewall_settings_update",
          '"approval_webhook_secret":"replaced"',
          '"approval_webhook_secret_set":true',
        )
      : null,
    slack_secret_set_by: (await hasSecret("slack"))
      ? await lastToSet("slack_update", '"signing_secret":"set"')
      : null,
  };
}
