import { parse as parseCookies } from "cookie";
import { decode } from "next-auth/jwt";
import { hashCredential, newCredential } from "@/lib/base/crypto/credential";
import { deriveKey } from "@/lib/base/crypto/derive";
import { config } from "@/lib/base/runtime/config";
import { addSeconds } from "@/lib/base/wire/time";
import { db, now, type Db, type User } from "@/lib/db/client";
import { write } from "@/lib/db/write";

export const SESSION_SECONDS = 14 * 86_400;

/** The cookie is next-auth's encrypted JWT. It holds only a session's id: the row decides whether it is good. */
export function sessionCookie(): { name: string; secure: boolean; secret: string } {
  const { protocol, port } = new URL(config().url);
  const secure = protocol === "https:";
  // Cookies ignore ports, so the name keeps two servers on one host apart.
  const name = `${secure ? "__Host-" : ""}holdpoint.session${port && `.${port}`}`;
  return { name, secure, secret: deriveKey("session").toString("hex") };
}

/** Gives the new session's id. */
export async function addSession(db: Db, userId: number, how: { byPassword: boolean }): Promise<string> {
  const { secret, hash } = newCredential("ses");
  // An expired session lets nobody in, but its device goes on being notified.
  await db.session.deleteMany({ where: { userId, expiresAt: { lte: now() }, pushDevice: null } });
  await db.session.create({ data: { ...how, hash, userId, expiresAt: addSeconds(now(), SESSION_SECONDS) } });
  return secret;
}

/** Starts a session, unless the password has changed since it was checked. */
export function startSession({ id, passwordHash }: User): Promise<string | null> {
  return write(async ({ db }) => {
    // An update rather than a read, to wait for a password change that is under way.
    const { count } = await db.user.updateMany({ where: { id, passwordHash }, data: { passwordHash } });
    return count === 0 ? null : addSession(db, id, { byPassword: true });
  });
}

export async function endSession(sessionId: string): Promise<void> {
  await write(({ db }) => db.session.deleteMany({ where: { hash: hashCredential(sessionId) } }));
}

export async function userForSession(sessionId: unknown): Promise<User | null> {
  if (typeof sessionId !== "string") return null;
  const session = await db().session.findUnique({
    where: { hash: hashCredential(sessionId) },
    include: { user: true },
  });
  if (!session || (session.byPassword && !config().passwords)) return null;
  return session.expiresAt > now() ? session.user : null;
}

export interface SignedIn {
  user: User;
  sessionHash: string;
}

export async function signedInByCookies(cookieHeader: string): Promise<SignedIn | null> {
  const { name, secret } = sessionCookie();
  const claims = await decode({ token: parseCookies(cookieHeader)[name], secret }).catch(() => null);
  const user = await userForSession(claims?.sid);
  return user && { user, sessionHash: hashCredential(String(claims?.sid)) };
}
