import { z } from "zod";
import { addMember } from "@/lib/access/members";
import { setPassword } from "@/lib/access/passwords";
import { ROLES } from "@/lib/access/roles";
import { requirePasswords } from "@/lib/access/sign-in-methods";
import { resetSignOn } from "@/lib/access/sign-on";
import { COMMAND_LINE } from "@/lib/audit/record";
import { db, type User } from "@/lib/db/client";
import { writeIn } from "@/lib/db/write";
import { StartupError } from "@/lib/runtime/startup-error";
import { emailField, idParameter } from "@/lib/wire/fields";
import { validate } from "@/lib/wire/validate";
import { askPassword, prepareAccount, requireWorkspace } from "./account";
import { onDatabase } from "./on-database";

const addSchema = z.object({
  workspaceId: idParameter,
  email: emailField,
  role: z.string().trim().toLowerCase().pipe(z.enum(ROLES)),
});

export function add(options: unknown): Promise<void> {
  const { workspaceId, email, role } = validate(addSchema, options);
  return onDatabase(async () => {
    await requireWorkspace(workspaceId);
    const account = await prepareAccount(email);
    return writeIn(workspaceId, async (tx) => addMember(tx, await account(tx.db), role, COMMAND_LINE));
  });
}

function changeAccount(options: unknown, change: (user: User) => Promise<void>): Promise<void> {
  const { email } = validate(z.object({ email: emailField }), options);
  return onDatabase(async () => {
    const user = await db().user.findUnique({ where: { email } });
    if (!user) throw new StartupError(`--email: ${email} has no account.`);
    await change(user);
    return { email, changed: true };
  });
}

export function resetPassword(options: unknown): Promise<void> {
  return changeAccount(options, async (user) => {
    requirePasswords();
    await setPassword(user, await askPassword(user.email), COMMAND_LINE);
  });
}

export function resetIdentity(options: unknown): Promise<void> {
  return changeAccount(options, (user) => {
    if (!user.oidcSubject)
      throw new StartupError(`--email: ${user.email} is linked to no single sign-on identity.`);
    return resetSignOn(user, COMMAND_LINE);
  });
}
