import type { JsonObject } from "@/lib/base/json/value";
import type { User } from "@/lib/db/client";
import type { Write } from "@/lib/db/write";
import type { AuditAction } from "@/lib/features/audit/actions";
import { audit } from "@/lib/features/audit/record";
import type { Actor } from "@/lib/features/audit/view";
import { toCaller } from "./caller";
import { memberTarget } from "./members";

/** Records a change to an account in each of its workspaces. Without an `actor`, the user made it. */
export async function auditAccount(
  { db, lock }: Write,
  user: User,
  action: AuditAction,
  details: JsonObject,
  actor?: Actor,
): Promise<void> {
  const members = await db.member.findMany({ where: { userId: user.id }, orderBy: { workspaceId: "asc" } });
  for (const member of members) {
    const tx = await lock(member.workspaceId);
    const by = actor ?? toCaller(member, user, "console").actor;
    audit(tx, by, action, memberTarget({ ...member, user }), details);
    tx.notify("config");
  }
}
