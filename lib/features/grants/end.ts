import { found } from "@/lib/base/wire/error";
import { pathId } from "@/lib/base/wire/fields";
import type { Deleted } from "@/lib/base/wire/page";
import type { Prisma } from "@/lib/db/client";
import { writeIn, type Tx } from "@/lib/db/write";
import type { Actor } from "@/lib/features/audit/view";
import { activeIn, recordGrantStep } from "./record";

export async function endGrants(
  tx: Tx,
  where: Prisma.GrantWhereInput,
  endedReason: "revoked" | "policy_changed" | "key_revoked" | "restored",
  actor: Actor,
): Promise<void> {
  const ended = await tx.db.grant.updateManyAndReturn({
    where: { ...where, ...activeIn(tx.workspace.id, tx.now) },
    data: { endedReason },
  });
  for (const grant of ended)
    recordGrantStep(tx, actor, "firewall_grant_revoke", grant, { ended_reason: endedReason });
}

export function revokeGrant(workspaceId: number, actor: Actor, idText: string): Promise<Deleted> {
  const id = pathId(idText, "grant");
  return writeIn(workspaceId, async (tx) => {
    found(await tx.db.grant.findFirst({ where: { id, workspaceId } }), "grant");
    await endGrants(tx, { id }, "revoked", actor);
    return { id, deleted: true };
  });
}
