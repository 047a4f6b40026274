import type { Grant, Key } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import { keyActor } from "@/lib/features/audit/record";
import { activeIn, recordGrantStep } from "./record";

export type Covered = Pick<Grant, "keyId" | "toolName" | "skillName" | "conversationId" | "ruleId">;

/** `spoken`: the grants that earlier calls of the same request are about to use, once for each use. */
export async function findGrant(tx: Tx, call: Covered, spoken: Grant[]): Promise<Grant | undefined> {
  const grants = await tx.db.grant.findMany({
    where: { ...call, ...activeIn(tx.workspace.id, tx.now) },
    orderBy: { id: "asc" },
  });
  return grants.find(
    ({ id, uses, maxUses }) =>
      uses + spoken.filter((grant) => grant.id === id).length < (maxUses ?? Infinity),
  );
}

export async function spendGrant(
  tx: Tx,
  key: Key,
  { id }: Grant,
  call: { args_hash: string; request_id: string },
): Promise<void> {
  const grant = await tx.db.grant.update({
    where: { id, endedReason: null },
    data: { uses: { increment: 1 } },
  });
  if (grant.uses === grant.maxUses)
    await tx.db.grant.update({ where: { id }, data: { endedReason: "used_up" } });
  recordGrantStep(tx, keyActor(key), "firewall_grant_use", grant, call);
}
