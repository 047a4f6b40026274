import { hkdfSync } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { encode } from "next-auth/jwt";
import { newCredential } from "@/lib/base/crypto/credential";
import { hashPassword } from "@/lib/base/crypto/password";
import { PASSWORD } from "./member";
import type { ServerAddress } from "./server";
import { sql, sqlTime } from "./storage";

/**
 * Gives an address that has no account the one that an invitation would make, with a hash that is cheap to check.
 * A real one takes a quarter of a second. Tests of invitations accept them themselves.
 */
export async function plantAccount({ env }: ServerAddress, email: string) {
  const hash = await hashPassword(PASSWORD, "scrypt$16$8$1$salt$");
  await sql(
    env,
    `INSERT INTO "User" (email, name, "passwordHash", provisional, "createdAt")
    SELECT '${email}', '${email}', '${hash}', TRUE, ${sqlTime(env, new Date())}
    WHERE NOT EXISTS (SELECT 1 FROM "User" WHERE email = '${email}')`,
  );
}

/**
 * The Cookie header of a new session for the email's newest account, written behind the server's back. Signing in
 * would load Next and hash a password, which is most of what a short test costs. Tests of sign-in use `signIn`.
 */
export async function plantSession({ url, env }: ServerAddress, email: string) {
  const { secret: sid, hash } = newCredential("ses");
  const ends = new Date(Date.now() + 86_400_000);
  await sql(
    env,
    `INSERT INTO "Session" (hash, "userId", "expiresAt")
    SELECT '${hash}', MAX(id), ${sqlTime(env, ends)}
    FROM "User" WHERE email = '${email}'`,
  );
  const root =
    env.HOLDPOINT_SECRET ?? (await readFile(join(env.HOLDPOINT_DATA_DIR as string, "secret"), "utf8")).trim();
  const secret = Buffer.from(hkdfSync("sha256", root, "holdpoint", "session", 32)).toString("hex");
  return `holdpoint.session.${new URL(url).port}=${await encode({ token: { sid }, secret })}`;
}
