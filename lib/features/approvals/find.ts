import { ApiError, found, notFound } from "@/lib/base/wire/error";
import type { Db, Key, Prisma } from "@/lib/db/client";
import { selectRows } from "@/lib/db/select-rows";
import type { Approval } from "./record";
import { withVotes } from "./votes";

/** The id of a hold that the gate made. No other can be claimed. */
export function isGateApprovalId(text: string): boolean {
  return /^[0-9a-f]{24}$/.test(text);
}

/** A Lynx request's id is a UUID. */
export function isApprovalId(text: string): boolean {
  return isGateApprovalId(text) || /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(text);
}

export async function findApprovals(
  from: Db,
  workspaceId: number,
  where: Prisma.ApprovalWhereInput,
): Promise<Approval[]> {
  return withVotes(from, workspaceId, await from.approval.findMany({ where: { ...where, workspaceId } }));
}

export async function findApprovalsById(
  from: Db,
  workspaceId: number,
  ids: readonly string[],
): Promise<Approval[]> {
  return withVotes(from, workspaceId, await selectRows(from, "approval", workspaceId, "id", ids));
}

export async function findApproval(from: Db, workspaceId: number, id: string): Promise<Approval> {
  if (!isApprovalId(id)) throw notFound("approval");
  return found((await findApprovalsById(from, workspaceId, [id]))[0], "approval");
}

export async function findOwnApproval(from: Db, key: Key, id: string): Promise<Approval> {
  const approval = await findApproval(from, key.workspaceId, id);
  if (approval.keyId === key.id) return approval;
  throw new ApiError(403, "not_the_calling_key", "Only the key that made the call can do this.");
}
