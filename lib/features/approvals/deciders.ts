import type { Db, Key } from "@/lib/db/client";
import { rolesThatCan } from "@/lib/features/access/roles";
import type { Owners } from "./demands";
import type { Approval } from "./record";

/** The ids of the members whose votes count today. */
export async function decidersOf(from: Db, workspaceId: number): Promise<Set<number | null>> {
  const where = { workspaceId, role: { in: rolesThatCan("approvals:decide") } };
  return new Set((await from.member.findMany({ where, select: { id: true } })).map(({ id }) => id));
}

export function ownersOf(approval: Pick<Approval, "keyId" | "ownerEmail">, keys: Map<number, Key>): Owners {
  return [approval.ownerEmail, keys.get(approval.keyId)?.ownerEmail];
}
