import { z } from "zod";
import { config } from "@/lib/base/runtime/config";
import { expectedField, refuseChanged } from "@/lib/base/wire/expected";
import { nameField } from "@/lib/base/wire/fields";
import { db, type User } from "@/lib/db/client";
import { write } from "@/lib/db/write";
import { auditAccount } from "./audit-account";
import { ROLES, type Role } from "./roles";
import { signedInByCookies } from "./sessions";
import { lockAccounts } from "./users";

export const accountSchema = z
  .object({
    id: z.int(),
    email: z.string(),
    name: z.string(),
    has_password: z.boolean().describe("False too while passwords are turned off."),
    workspaces: z.array(z.object({ id: z.int(), name: z.string(), role: z.enum(ROLES) })),
  })
  .meta({ id: "Account" });
export type Account = z.infer<typeof accountSchema>;

export async function accountOf({ id, email, name, passwordHash }: User): Promise<Account> {
  const members = await db().member.findMany({
    where: { userId: id },
    include: { workspace: true },
    orderBy: { id: "asc" },
  });
  const workspaces = members.map(({ workspace, role }) => ({
    id: workspace.id,
    name: workspace.name,
    role: role as Role,
  }));
  return { id, email, name, has_password: passwordHash !== null && config().passwords, workspaces };
}

export async function accountForCookies(cookieHeader: string): Promise<Account | null> {
  const signedIn = await signedInByCookies(cookieHeader);
  return signedIn && accountOf(signedIn.user);
}

export async function needsSetup(): Promise<boolean> {
  return (await db().user.findFirst({ select: { id: true } })) === null;
}

export const renameSchema = z.strictObject({ name: nameField, ...expectedField });

export async function renameAccount(
  { id }: User,
  { name, expected }: z.output<typeof renameSchema>,
): Promise<Account> {
  const renamed = await write(async (access) => {
    await lockAccounts(access.db);
    const user = await access.db.user.findUniqueOrThrow({ where: { id } });
    refuseChanged({ name: user.name }, expected);
    if (user.name === name) return user;
    await auditAccount(access, user, "member_rename", { before: { name: user.name }, after: { name } });
    return access.db.user.update({ where: { id }, data: { name } });
  });
  return accountOf(renamed);
}
