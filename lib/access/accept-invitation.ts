import { z } from "zod";
import { hashCredential } from "@/lib/crypto/credential";
import { hashPassword } from "@/lib/crypto/password";
import { db, now, type Db, type Invitation, type Workspace } from "@/lib/db/client";
import { writeIn } from "@/lib/db/write";
import { ApiError } from "@/lib/wire/error";
import { nameField, passwordField } from "@/lib/wire/fields";
import { checkPassword } from "./check-password";
import { addMember, createUser } from "./members";
import type { Role } from "./roles";
import { requirePasswords } from "./sign-in-methods";

export const previewSchema = z.strictObject({ token: z.string().trim().max(255) });
export const acceptanceSchema = previewSchema.extend({ name: nameField.optional(), password: passwordField });

export type InvitationPreview = {
  workspace_id: number;
  workspace_name: string;
  email: string;
  role: Role;
  has_account: boolean;
  has_password: boolean;
};

async function openInvitation(from: Db, token: string): Promise<Invitation & { workspace: Workspace }> {
  const row = await from.invitation.findUnique({
    where: { hash: hashCredential(token) },
    include: { workspace: true },
  });
  if (row && row.expiresAt > now()) return row;
  throw new ApiError(
    404,
    "not_found",
    "This invitation was used, was revoked or has expired. Ask an admin for a new link.",
  );
}

export async function previewInvitation(token: string): Promise<InvitationPreview> {
  const { workspace, email, role } = await openInvitation(db(), token);
  const user = await db().user.findUnique({ where: { email } });
  return {
    workspace_id: workspace.id,
    workspace_name: workspace.name,
    email,
    role: role as Role,
    has_account: user !== null,
    has_password: Boolean(user?.passwordHash),
  };
}

/** A link never sets an existing account's password: whoever made the link could take that account over. */
export async function acceptInvitation(
  { token, name, password }: z.output<typeof acceptanceSchema>,
  address: string,
): Promise<{ workspace_id: number; email: string }> {
  requirePasswords();
  const { workspaceId, email, role } = await openInvitation(db(), token);
  const existing = await db().user.findUnique({ where: { email } });
  if (existing && !(await checkPassword(email, password, address))) {
    throw new ApiError(
      403,
      "wrong_password",
      `password: ${email} already has an account. Enter its password.`,
    );
  }
  const passwordHash = existing ? null : await hashPassword(password);
  await writeIn(workspaceId, async (tx) => {
    await openInvitation(tx.db, token);
    const user = existing ?? (await createUser(tx.db, email, name, passwordHash, { provisional: true }));
    await addMember(tx, user, role as Role);
  });
  return { workspace_id: workspaceId, email };
}
