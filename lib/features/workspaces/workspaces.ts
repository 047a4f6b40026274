import { z } from "zod";
import { config } from "@/lib/base/runtime/config";
import { ApiError } from "@/lib/base/wire/error";
import { refuseChanged } from "@/lib/base/wire/expected";
import { db, now, type User } from "@/lib/db/client";
import { write, writeIn, type Write } from "@/lib/db/write";
import { may, type Caller } from "@/lib/features/access/caller";
import { addMember } from "@/lib/features/access/members";
import { ROLES } from "@/lib/features/access/roles";
import { countPending } from "@/lib/features/approvals/list";
import { audit } from "@/lib/features/audit/record";
import type { Actor } from "@/lib/features/audit/view";
import { addStarterPolicy } from "@/lib/features/policies/starter";

export const workspaceViewSchema = z
  .object({
    id: z.int(),
    name: z.string(),
    role: z.enum(ROLES).describe("The caller's."),
    url: z.string().describe("The server's public address."),
    pending_approvals: z.int().nullable().describe("Null for a caller who may not read approvals."),
  })
  .meta({ id: "Workspace" });
export type WorkspaceView = z.infer<typeof workspaceViewSchema>;

export const newWorkspaceSchema = workspaceViewSchema
  .pick({ id: true, name: true })
  .meta({ id: "NewWorkspace" });
export type NewWorkspace = z.infer<typeof newWorkspaceSchema>;

interface Founding {
  name: string;
  admin: User;
  starter: boolean;
  /** Without one, the admin did it. */
  actor?: Actor;
}

export async function foundWorkspace(
  { db, lock }: Write,
  { name, admin, starter, actor }: Founding,
): Promise<number> {
  const { id } = await db.workspace.create({ data: { name, createdAt: now() } });
  const tx = await lock(id);
  const by = actor ?? { type: "member", id: null, name: admin.name, email: admin.email, via: "console" };
  audit(tx, by, "workspace_create", { type: "workspace", id, name });
  await addMember(tx, admin, "admin", actor);
  if (starter) await addStarterPolicy(tx, by);
  return id;
}

export async function createWorkspace(user: User, name: string): Promise<NewWorkspace> {
  if (!(await db().member.findFirst({ where: { userId: user.id, role: "admin" } }))) {
    throw new ApiError(403, "role_required", "Only an admin of a workspace can create another.");
  }
  return { id: await write((access) => foundWorkspace(access, { name, admin: user, starter: true })), name };
}

export async function readWorkspace(caller: Caller): Promise<WorkspaceView> {
  const { id, name } = await db().workspace.findUniqueOrThrow({ where: { id: caller.workspaceId } });
  const pending = may(caller, "approvals:read") ? await countPending(caller) : null;
  return { id, name, role: caller.role, url: config().url, pending_approvals: pending };
}

export async function renameWorkspace(
  caller: Caller,
  name: string,
  expected?: Record<string, unknown>,
): Promise<WorkspaceView> {
  const id = caller.workspaceId;
  await writeIn(id, async (tx) => {
    refuseChanged({ name: tx.workspace.name }, expected);
    if (tx.workspace.name === name) return;
    await tx.db.workspace.update({ where: { id }, data: { name } });
    const details = { before: { name: tx.workspace.name }, after: { name } };
    audit(tx, caller.actor, "workspace_update", { type: "workspace", id, name }, details);
    tx.notify("config");
  });
  return readWorkspace(caller);
}
