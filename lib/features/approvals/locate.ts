import { db } from "@/lib/db/client";
import type { Account } from "@/lib/features/access/account";
import { isApprovalId } from "./find";

/** For callers that arrive with an approval's id alone. They must then prove access to that workspace. */
export async function locateApproval(id: string): Promise<number | null> {
  const row = isApprovalId(id)
    ? await db().approval.findUnique({ where: { id }, select: { workspaceId: true } })
    : null;
  return row && row.workspaceId;
}

export async function workspaceOfApproval(account: Account, id: string): Promise<number | null> {
  const workspaceId = await locateApproval(id);
  return account.workspaces.some((workspace) => workspace.id === workspaceId) ? workspaceId : null;
}
