import { z } from "zod";
import { config } from "@/lib/base/runtime/config";
import { StartupError } from "@/lib/base/runtime/startup-error";
import { passwordField } from "@/lib/base/wire/fields";
import { validate } from "@/lib/base/wire/validate";
import { db, type Db, type User } from "@/lib/db/client";
import { createUser, hashAt, lockAccounts, provedUser, userWithHash } from "@/lib/features/access/users";
import { printable } from "./printable";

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

/** The account that an address has in one workspace, for `--member-of`. */
async function userIn(workspaceId: number, email: string): Promise<User> {
  const user = await db().user.findFirst({ where: { email, members: { some: { workspaceId } } } });
  if (!user) throw new StartupError(`--member-of: ${email} is not a member of workspace ${workspaceId}.`);
  return user;
}

/** The account that a command is to change. It never guesses between two that are in use. */
export async function chooseAccount(email: string, memberOf: number | undefined): Promise<User> {
  if (memberOf !== undefined) return userIn(memberOf, email);
  const members = await db().member.findMany({ where: { user: { email } }, include: { workspace: true } });
  if (new Set(members.map(({ userId }) => userId)).size > 1) {
    const places = members.map(({ workspace }) => `${workspace.id} (${printable(workspace.name)})`);
    throw new StartupError(
      `${email} has several accounts. Choose one by its workspace with --member-of: ${places.join(", ")}.`,
    );
  }
  const where = { email, id: members[0]?.userId };
  const user = await db().user.findFirst({ where, orderBy: { provisional: "asc" } });
  if (!user) throw new StartupError(`--email: ${email} has no account.`);
  return user;
}

function reuse(user: User): () => Promise<User> {
  console.error(
    `${user.email} already has an account${user.passwordHash ? ", and keeps its password" : ""}.`,
  );
  return async () => user;
}

/**
 * Asks for a password if a new account needs one, and returns the step that finds or creates it, to be run first
 * in a transaction. An account made from an invitation's link may be anyone's, so the address alone never picks it.
 */
export async function prepareAccount(email: string, memberOf?: number): Promise<(db: Db) => Promise<User>> {
  const known = memberOf === undefined ? await provedUser(db(), email) : await userIn(memberOf, email);
  if (known) return reuse(known);
  if (await db().user.findFirst({ where: { email } })) {
    console.error(
      `Nobody has proved that the existing account of ${email} is its owner's. ` +
        "To use it all the same, give its password or --member-of. Otherwise a separate account is made.",
    );
  }
  const passwordHash = config().passwords ? await hashAt({ email }, await askPassword(email)) : null;
  const opened = passwordHash && (await userWithHash(db(), { email }, passwordHash));
  if (opened) return reuse(opened);
  return async (tx) => {
    await lockAccounts(tx);
    return createUser(tx, email, undefined, passwordHash);
  };
}

export async function requireWorkspace(id: number): Promise<void> {
  const all = await db().workspace.findMany({ select: { id: true, name: true } });
  if (all.some((workspace) => workspace.id === id)) return;
  const known = all.map((workspace) => `${workspace.id} (${workspace.name})`).join(", ") || "none";
  throw new StartupError(`--workspace-id: there is no workspace ${id}. This database has: ${known}.`);
}
