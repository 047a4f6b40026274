import { parse as parseCookies } from "cookie";
import { decode } from "next-auth/jwt";
import { hashCredential, newCredential } from "@/lib/crypto/credential";
import { deriveKey } from "@/lib/crypto/derive";
import { db, now, type User } from "@/lib/db/client";
import { write } from "@/lib/db/write";
import { config } from "@/lib/runtime/config";
import { addSeconds } from "@/lib/wire/time";

export const SESSION_SECONDS = 14 * 86_400;

/** The cookie is next-auth's encrypted JWT. It holds only a session's id: the row decides whether it is good. */
export function sessionCookie(): { name: string; secure: boolean; secret: string } {
  const { protocol, port } = new URL(config().url);
  const secure = protocol === "https:";
  // Cookies ignore ports, so the name keeps two servers on one host apart.
  const name = `${secure ? "__Host-" : ""}holdpoint.session${port && `.${port}`}`;
  return { name, secure, secret: deriveKey("session").toString("hex") };
}

/** Starts a session, unless the password has changed since it was checked. */
export async function startSession(user: User): Promise<string | null> {
  const { secret, hash } = newCredential("ses");
  return write(async ({ db }) => {
    const { id, passwordHash } = user;
    // An update rather than a read, to wait for a password change that is under way.
    const { count } = await db.user.updateMany({ where: { id, passwordHash }, data: { passwordHash } });
    if (count === 0) return null;
    await db.session.deleteMany({ where: { userId: id, expiresAt: { lte: now() } } });
    await db.session.create({ data: { hash, userId: id, expiresAt: addSeconds(now(), SESSION_SECONDS) } });
    return secret;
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
  return session && session.expiresAt > now() ? session.user : null;
}

export async function userForCookies(cookieHeader: string): Promise<User | null> {
  const { name, secret } = sessionCookie();
  const claims = await decode({ token: parseCookies(cookieHeader)[name], secret }).catch(() => null);
  return userForSession(claims?.sid);
}
