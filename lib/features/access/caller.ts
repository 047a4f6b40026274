import { hashCredential } from "@/lib/base/crypto/credential";
import { ApiError } from "@/lib/base/wire/error";
import { db, type Member, type User } from "@/lib/db/client";
import type { Actor } from "@/lib/features/audit/view";
import { can, requirementsOf, type Permission, type Role, type TokenScope } from "./roles";

/** A member making a request. It is read afresh each time, so a role change holds from the next one. */
export interface Caller {
  id: number;
  workspaceId: number;
  email: string;
  name: string;
  role: Role;
  via: "console" | "token" | "slack";
  /** Null unless the member came with a token. */
  scopes: TokenScope[] | null;
  actor: Actor;
  /** Set if they want to confirm a change that lets more calls through: see `writeAs`. */
  confirmation?: string;
}

export function toCaller(
  member: Member,
  user: User,
  via: Caller["via"],
  scopes: Caller["scopes"] = null,
): Caller {
  const { id, workspaceId } = member;
  const { email, name } = user;
  const actor: Actor = { type: "member", id, name, email, via };
  return { id, workspaceId, email, name, role: member.role as Role, via, scopes, actor };
}

export async function callerForToken(secret: string): Promise<Caller | null> {
  const where = { hash: hashCredential(secret) };
  const token = await db().token.findUnique({ where, include: { member: { include: { user: true } } } });
  return token && toCaller(token.member, token.member.user, "token", token.scopes.split(",") as TokenScope[]);
}

/** The user as a member of the given workspace, or of their first one. */
export async function callerForUser(user: User, workspaceId: number | undefined): Promise<Caller | null> {
  const member = await db().member.findFirst({
    where: { userId: user.id, workspaceId },
    orderBy: { id: "asc" },
  });
  return member && toCaller(member, user, "console");
}

export function may({ role, scopes }: Caller, permission: Permission): boolean {
  return (
    can(role, permission) &&
    (!scopes || requirementsOf(permission).scopes.some((scope) => scopes.includes(scope)))
  );
}

export function requirePermission(caller: Caller, permission: Permission): void {
  if (may(caller, permission)) return;
  const { role, scopes } = requirementsOf(permission);
  if (!can(caller.role, permission)) {
    throw new ApiError(
      403,
      "role_required",
      `This needs the ${role} role, and yours is ${caller.role}. Ask an admin.`,
    );
  }
  if (scopes.length === 0)
    throw new ApiError(403, "session_required", "A token cannot do this. Sign in to the console.");
  throw new ApiError(403, "scope_required", `This needs a token with the scope ${scopes.join(" or ")}.`);
}
