import { audit } from "@/lib/audit/record";
import type { Actor } from "@/lib/audit/view";
import type { Db, User } from "@/lib/db/client";
import { write, type Tx, type Write } from "@/lib/db/write";
import { toCaller } from "./caller";
import { addMember, createUser, memberTarget } from "./members";
import type { Role } from "./roles";
import { addSession } from "./sessions";

/** A person with a verified email, as the provider names them. */
export type Identity = { issuer: string; subject: string; email: string; name?: string };
export type SignOnRefusal = "EmailUnverified" | "NotInvited" | "OtherIdentity";

/** Locks each workspace that has the address as a member or has invited it. */
async function lockWorkspacesOf({ db, lock }: Write, email: string): Promise<Tx[]> {
  const rows = [
    ...(await db.invitation.findMany({ where: { email } })),
    ...(await db.member.findMany({ where: { user: { email } } })),
  ];
  const locked: Tx[] = [];
  for (const id of [...new Set(rows.map((row) => row.workspaceId))].sort((a, b) => a - b)) {
    locked.push(await lock(id));
  }
  return locked;
}

async function auditIdentity(
  locked: Tx[],
  user: User,
  action: "member_identity_link" | "member_identity_reset",
  details: Parameters<typeof audit>[4],
  actor?: Actor,
): Promise<void> {
  for (const tx of locked) {
    const member = await tx.db.member.findFirst({ where: { workspaceId: tx.workspace.id, userId: user.id } });
    if (!member) continue;
    const by = actor ?? toCaller(member, user, "console").actor;
    audit(tx, by, action, memberTarget({ ...member, user }), details);
  }
}

/** Whoever held an invitation's link could make the account, so nothing that they set up may let them back in. */
async function evictEarlierHolder(db: Db, userId: number, name: string): Promise<void> {
  await db.user.update({ where: { id: userId }, data: { name, passwordHash: null, provisional: false } });
  const members = (await db.member.findMany({ where: { userId } })).map((member) => member.id);
  await db.session.deleteMany({ where: { userId } });
  await db.token.deleteMany({ where: { memberId: { in: members } } });
  await db.invitation.deleteMany({ where: { invitedBy: { in: members } } });
}

function link(db: Db, { id, name, email }: User, identity: Identity): Promise<User> {
  const shownName = name === email ? identity.name : undefined;
  const data = { oidcIssuer: identity.issuer, oidcSubject: identity.subject, name: shownName };
  return db.user.update({ where: { id }, data });
}

/** Accepts the address's invitations and starts a session. */
export function signOn(identity: Identity): Promise<{ sessionId: string } | { refusal: SignOnRefusal }> {
  const { issuer, subject, email, name } = identity;
  return write(async (access) => {
    const { db } = access;
    const locked = await lockWorkspacesOf(access, email);
    const known = await db.user.findUnique({ where: { email }, include: { members: true } });
    const invited: { tx: Tx; role: Role }[] = [];
    for (const tx of locked) {
      const where = { workspaceId: tx.workspace.id, email, expiresAt: { gt: tx.now } };
      const invitation = await db.invitation.findFirst({ where });
      if (invitation) invited.push({ tx, role: invitation.role as Role });
    }
    if (invited.length === 0 && !known?.members.length) return { refusal: "NotInvited" };
    const linked = Boolean(known?.oidcSubject);
    if (linked && (known?.oidcIssuer !== issuer || known.oidcSubject !== subject)) {
      return { refusal: "OtherIdentity" };
    }

    const evicts = Boolean(known?.provisional);
    let user = known ?? (await createUser(db, email, name, null));
    if (evicts) await evictEarlierHolder(db, user.id, name ?? email);
    if (!linked) user = await link(db, user, identity);
    for (const { tx, role } of invited) await addMember(tx, user, role);
    if (!linked) {
      const after = { issuer, subject, earlier_credentials_ended: evicts };
      await auditIdentity(locked, user, "member_identity_link", { after });
    }
    return { sessionId: await addSession(db, user.id, { byPassword: false }) };
  });
}

/** Frees the account for the next identity that signs on with its address, who may be another person. */
export function resetSignOn(user: User, actor: Actor): Promise<void> {
  return write(async (access) => {
    const before = { issuer: user.oidcIssuer, subject: user.oidcSubject };
    const locked = await lockWorkspacesOf(access, user.email);
    await auditIdentity(locked, user, "member_identity_reset", { before }, actor);
    const data = { oidcIssuer: null, oidcSubject: null, provisional: true };
    await access.db.user.update({ where: { id: user.id }, data });
    await access.db.session.deleteMany({ where: { userId: user.id } });
  });
}
