import { z } from "zod";
import { StartupError } from "@/lib/base/runtime/startup-error";
import { emailField, idParameter } from "@/lib/base/wire/fields";
import { validate } from "@/lib/base/wire/validate";
import { db } from "@/lib/db/client";
import { write } from "@/lib/db/write";
import { accountOf } from "@/lib/features/access/account";
import { addMember, memberView } from "@/lib/features/access/members";
import { setPassword } from "@/lib/features/access/passwords";
import { ROLES } from "@/lib/features/access/roles";
import { requirePasswords } from "@/lib/features/access/sign-in-methods";
import { resetSignOn } from "@/lib/features/access/sign-on";
import { provedUser } from "@/lib/features/access/users";
import { COMMAND_LINE } from "@/lib/features/audit/record";
import { askPassword, chooseAccount, prepareAccount, requireWorkspace } from "./account";
import { onDatabase } from "./on-database";

const accountSchema = z.object({ email: emailField, memberOf: idParameter.optional() });

const addSchema = accountSchema.extend({
  workspaceId: idParameter,
  role: z.string().trim().toLowerCase().pipe(z.enum(ROLES)),
});

export function add(options: unknown): Promise<void> {
  const { workspaceId, email, memberOf, role } = validate(addSchema, options);
  return onDatabase(async () => {
    await requireWorkspace(workspaceId);
    const account = await prepareAccount(email, memberOf);
    return write(async ({ db, lock }) => {
      const user = await account(db);
      return memberView(await addMember(await lock(workspaceId), user, role, COMMAND_LINE));
    });
  });
}

export function resetPassword(options: unknown): Promise<void> {
  const { email, memberOf } = validate(accountSchema, options);
  return onDatabase(async () => {
    const user = await chooseAccount(email, memberOf);
    requirePasswords();
    const { workspaces } = await accountOf(user);
    console.error(
      `This is the account in workspaces: ${workspaces.map(({ id }) => id).join(", ") || "none"}.`,
    );
    await setPassword(user, await askPassword(email), COMMAND_LINE);
    return { email, changed: true };
  });
}

export function resetIdentity(options: unknown): Promise<void> {
  const { email } = validate(accountSchema, options);
  return onDatabase(async () => {
    const user = await provedUser(db(), email);
    if (!user?.oidcSubject)
      throw new StartupError(`--email: ${email} is linked to no single sign-on identity.`);
    await resetSignOn(user, COMMAND_LINE);
    return { email, changed: true };
  });
}
