import { z } from "zod";
import { ApiError, found } from "@/lib/base/wire/error";
import { expectedField, refuseChanged } from "@/lib/base/wire/expected";
import { pathId } from "@/lib/base/wire/fields";
import { pageById, toPage, type Deleted, type Page, type PageQuery } from "@/lib/base/wire/page";
import { db, type Db, type Member, type User } from "@/lib/db/client";
import { writeIn, type Tx } from "@/lib/db/write";
import { audit } from "@/lib/features/audit/record";
import type { Actor, Target } from "@/lib/features/audit/view";
import { syncPushChannel } from "@/lib/features/outbox/push-channel";
import { toCaller, type Caller } from "./caller";
import { endInvitations } from "./end-invitations";
import { ROLES, type Role } from "./roles";

type Row = Member & { user: User };

export const memberViewSchema = z
  .object({
    id: z.int(),
    email: z.string(),
    name: z.string(),
    role: z.enum(ROLES),
    created_at: z.iso.datetime(),
  })
  .meta({ id: "Member" });
export type MemberView = z.infer<typeof memberViewSchema>;

export function memberView({ id, user, role, createdAt }: Row): MemberView {
  return { id, email: user.email, name: user.name, role: role as Role, created_at: createdAt.toISOString() };
}

export function memberTarget(member: Row): Target {
  return { type: "member", id: member.id, name: member.user.email };
}

export async function refuseExistingMember(tx: Tx, email: string): Promise<void> {
  if (await tx.db.member.findFirst({ where: { workspaceId: tx.workspace.id, user: { email } } })) {
    throw new ApiError(409, "already_a_member", `${email} is already a member. Change their role instead.`);
  }
}

/** Without an `actor`, the user joined by themselves. */
export async function addMember(tx: Tx, user: User, role: Role, actor?: Actor): Promise<Row> {
  const workspaceId = tx.workspace.id;
  await refuseExistingMember(tx, user.email);
  await tx.db.invitation.deleteMany({ where: { workspaceId, email: user.email } });
  const member = {
    ...(await tx.db.member.create({ data: { workspaceId, userId: user.id, role, createdAt: tx.now } })),
    user,
  };
  await syncPushChannel(tx);
  audit(tx, actor ?? toCaller(member, user, "console").actor, "member_add", memberTarget(member), {
    after: { role },
  });
  tx.notify("config");
  return member;
}

export async function listMembers(workspaceId: number, query: PageQuery): Promise<Page<MemberView>> {
  const rows = await db().member.findMany({ ...pageById({ workspaceId }, query), include: { user: true } });
  return toPage(rows, query, (row) => row.id, memberView);
}

export async function findMember(from: Db, workspaceId: number, idText: string): Promise<Row> {
  const where = { workspaceId, id: pathId(idText, "member") };
  return found(await from.member.findFirst({ where, include: { user: true } }), "member");
}

async function giveUpAdmin(tx: Tx, { id, workspaceId, role, user }: Row, actor: Actor): Promise<void> {
  if (role !== "admin") return;
  if ((await tx.db.member.count({ where: { workspaceId, role } })) === 1) {
    throw new ApiError(409, "last_admin", "A workspace needs an admin. Make another member admin first.");
  }
  // Else a link that they kept would let them back in.
  await endInvitations(tx, { invitedBy: id }, actor, `${user.email}, who made it, is no longer an admin.`);
}

export const roleChangeSchema = z.strictObject({ role: z.enum(ROLES), ...expectedField });

export function changeRole(
  caller: Caller,
  idText: string,
  { role, expected }: z.output<typeof roleChangeSchema>,
): Promise<MemberView> {
  return writeIn(caller.workspaceId, async (tx) => {
    const member = await findMember(tx.db, caller.workspaceId, idText);
    refuseChanged(memberView(member), expected);
    if (member.role === role) return memberView(member);
    await giveUpAdmin(tx, member, caller.actor);
    await tx.db.member.update({ where: { id: member.id }, data: { role } });
    audit(tx, caller.actor, "member_update", memberTarget(member), {
      before: { role: member.role },
      after: { role },
    });
    tx.notify("config");
    return memberView({ ...member, role });
  });
}

/** Their tokens go with them, and their sessions end unless they have another workspace. */
export function removeMember(caller: Caller, idText: string): Promise<Deleted> {
  return writeIn(caller.workspaceId, async (tx) => {
    const member = await findMember(tx.db, caller.workspaceId, idText);
    await giveUpAdmin(tx, member, caller.actor);
    await tx.db.member.delete({ where: { id: member.id } });
    await tx.db.session.deleteMany({ where: { userId: member.userId, user: { members: { none: {} } } } });
    audit(tx, caller.actor, "member_remove", memberTarget(member), { before: { role: member.role } });
    tx.notify("config");
    return { id: member.id, deleted: true };
  });
}
