import { z } from "zod";
import { createUser } from "@/lib/access/members";
import { hashPassword } from "@/lib/crypto/password";
import { db, type Db, type User } from "@/lib/db/client";
import { config } from "@/lib/runtime/config";
import { StartupError } from "@/lib/runtime/startup-error";
import { passwordField } from "@/lib/wire/fields";
import { validate } from "@/lib/wire/validate";

export async function askPassword(email: string): Promise<string> {
  const given = process.env.HOLDPOINT_PASSWORD;
  if (given) return validate(z.object({ HOLDPOINT_PASSWORD: passwordField }), process.env).HOLDPOINT_PASSWORD;
  if (!process.stdin.isTTY)
    throw new StartupError("There is no terminal to ask for a password. Set HOLDPOINT_PASSWORD.");
  const { default: prompt } = await import("@inquirer/password");
  const ask = (message: string, check: (text: string) => string | true): Promise<string> =>
    prompt({ message, mask: true, validate: check }, { output: process.stderr }).catch(() =>
      process.exit(130),
    );
  const password = await ask(
    `New password for ${email}:`,
    (text) => passwordField.safeParse(text).error?.issues[0]?.message ?? true,
  );
  return ask("Once more:", (text) => text === password || "The two differ.");
}

/** Asks for a password if a new account needs one, and returns the step that finds or creates it in a transaction. */
export async function prepareAccount(email: string): Promise<(db: Db) => Promise<User>> {
  const existing = await db().user.findUnique({ where: { email } });
  if (existing) {
    console.error(
      `${email} already has an account${existing.passwordHash ? ", and keeps its password" : ""}.`,
    );
    return async () => existing;
  }
  const passwordHash = config().passwords ? await hashPassword(await askPassword(email)) : null;
  return (db) => createUser(db, email, undefined, passwordHash);
}

export async function requireWorkspace(id: number): Promise<void> {
  const all = await db().workspace.findMany({ select: { id: true, name: true } });
  if (all.some((workspace) => workspace.id === id)) return;
  const known = all.map((workspace) => `${workspace.id} (${workspace.name})`).join(", ") || "none";
  throw new StartupError(`--workspace-id: there is no workspace ${id}. This database has: ${known}.`);
}
