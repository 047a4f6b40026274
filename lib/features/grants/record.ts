import type { JsonObject } from "@/lib/base/json/value";
import type { Grant, Prisma } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import type { AuditAction } from "@/lib/features/audit/actions";
import { audit } from "@/lib/features/audit/record";
import type { Actor } from "@/lib/features/audit/view";
import { grantView } from "./view";

export function activeIn(workspaceId: number, now: Date): Omit<Prisma.GrantWhereInput, "id"> {
  return { workspaceId, endedReason: null, expiresAt: { gt: now } };
}

export function recordGrantStep(
  tx: Tx,
  actor: Actor,
  action: AuditAction,
  grant: Grant,
  details: JsonObject = {},
): void {
  const { id, ...terms } = grantView(grant);
  audit(tx, actor, action, { type: "grant", id, name: grant.toolName }, { ...terms, ...details });
  tx.notify("approvals");
}
