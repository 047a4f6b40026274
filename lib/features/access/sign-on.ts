import type { Db, Member, User } from "@/lib/db/client";
import { write, type Tx, type Write } from "@/lib/db/write";
import { audit } from "@/lib/features/audit/record";
import type { Actor } from "@/lib/features/audit/view";
import { syncPushChannel } from "@/lib/features/outbox/push-channel";
import { auditAccount } from "./audit-account";
import { toCaller } from "./caller";
import { endInvitations } from "./end-invitations";
import { addMember, memberTarget } from "./members";
import type { Role } from "./roles";
import { addSession } from "./sessions";
import { createUser, lockAccounts, provedUser } from "./users";

/** A person with a verified email, as the provider names them. */
export type Identity = { issuer: string; subject: string; email: string; name?: string };
export type SignOnRefusal = "EmailUnverified" | "NotInvited" | "OtherIdentity";

/** A locked workspace, and the address's membership of it or else the role that it is invited to. */
type Place = { tx: Tx; member: Member } | { tx: Tx; invitedAs: Role };

async function lockPlacesOf({ db, lock }: Write, email: string): Promise<Place[]> {
  const rows = [
    ...(await db.invitation.findMany({ where: { email } })),
    ...(await db.member.findMany({ where: { user: { email } } })),
  ];
  const places: Place[] = [];
  for (const workspaceId of [...new Set(rows.map((row) => row.workspaceId))].sort((a, b) => a - b)) {
    const tx = await lock(workspaceId);
    const member = await db.member.findFirst({ where: { workspaceId, user: { email } } });
    const invitation = await db.invitation.findFirst({
      where: { workspaceId, email, expiresAt: { gt: tx.now } },
    });
    if (member) places.push({ tx, member });
    else if (invitation) places.push({ tx, invitedAs: invitation.role as Role });
  }
  return places;
}

/** Whoever held an invitation's link could make the account, so nothing that they set up may let them back in. */
async function takeMembership(tx: Tx, member: Member, user: User): Promise<void> {
  const { actor } = toCaller(member, user, "console");
  await tx.db.token.deleteMany({ where: { memberId: member.id } });
  await endInvitations(tx, { invitedBy: member.id }, actor, `It was made before ${user.email} was proved.`);
  await tx.db.member.update({ where: { id: member.id }, data: { userId: user.id } });
  await syncPushChannel(tx);
  tx.notify("config");
}

function link(db: Db, { id, name, email }: User, identity: Identity): Promise<User> {
  const shownName = name === email ? identity.name : undefined;
  const data = { oidcIssuer: identity.issuer, oidcSubject: identity.subject, name: shownName };
  return db.user.update({ where: { id }, data });
}

/** Gives the proved account all the address's memberships and invitations, and starts a session. */
export function signOn(identity: Identity): Promise<{ sessionId: string } | { refusal: SignOnRefusal }> {
  const { issuer, subject, email, name } = identity;
  return write(async (access) => {
    const { db } = access;
    await lockAccounts(db);
    const places = await lockPlacesOf(access, email);
    if (places.length === 0) return { refusal: "NotInvited" };
    const proved = (await provedUser(db, email)) ?? (await createUser(db, email, name, null));
    const linked = proved.oidcSubject !== null;
    if (linked && (proved.oidcIssuer !== issuer || proved.oidcSubject !== subject)) {
      return { refusal: "OtherIdentity" };
    }

    const user = linked ? proved : await link(db, proved, identity);
    for (const { tx, ...place } of places) {
      const member = "member" in place ? place.member : await addMember(tx, user, place.invitedAs);
      const taken = member.userId !== user.id;
      if (taken) await takeMembership(tx, member, user);
      if (linked) continue;
      const { actor } = toCaller(member, user, "console");
      const after = { issuer, subject, name: user.name, earlier_credentials_ended: taken };
      audit(tx, actor, "member_identity_link", memberTarget({ ...member, user }), { after });
    }
    // Their passwords and sessions go with them.
    await db.user.deleteMany({ where: { email, provisional: true } });
    return { sessionId: await addSession(db, user.id, { byPassword: false }) };
  });
}

/** Frees the account for the next identity that signs on with its address, who may be another person. */
export function resetSignOn(user: User, actor: Actor): Promise<void> {
  return write(async (access) => {
    await lockAccounts(access.db);
    const before = { issuer: user.oidcIssuer, subject: user.oidcSubject };
    await auditAccount(access, user, "member_identity_reset", { before }, actor);
    const data = { oidcIssuer: null, oidcSubject: null, provisional: true };
    await access.db.user.update({ where: { id: user.id }, data });
    await access.db.session.deleteMany({ where: { userId: user.id } });
  });
}
