import { z } from "zod";
import { db, type User } from "@/lib/db/client";
import { write } from "@/lib/db/write";
import { config } from "@/lib/runtime/config";
import { nameField } from "@/lib/wire/fields";
import type { Role } from "./roles";
import { userForCookies } from "./sessions";

export type Account = {
  id: number;
  email: string;
  name: string;
  /** False too while passwords are turned off. */
  has_password: boolean;
  workspaces: { id: number; name: string; role: Role }[];
};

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
  const user = await userForCookies(cookieHeader);
  return user && accountOf(user);
}

export async function needsSetup(): Promise<boolean> {
  return (await db().user.findFirst({ select: { id: true } })) === null;
}

export const renameSchema = z.strictObject({ name: nameField });

export async function renameAccount(user: User, name: string): Promise<Account> {
  return accountOf(await write(({ db }) => db.user.update({ where: { id: user.id }, data: { name } })));
}
