import { z } from "zod";
import { hashCredential } from "@/lib/base/crypto/credential";
import { ApiError } from "@/lib/base/wire/error";
import { nameField, passwordField } from "@/lib/base/wire/fields";
import { db, now, type Db, type Invitation, type User, type Workspace } from "@/lib/db/client";
import { write } from "@/lib/db/write";
import { checkPassword, countNewPassword } from "./check-password";
import { addMember } from "./members";
import { ROLES, type Role } from "./roles";
import { requirePasswords } from "./sign-in-methods";
import { accountChanged, anyHashAt, createUser, hashAt, lockAccounts, provedUser } from "./users";

export const previewSchema = z.strictObject({ token: z.string().trim().max(255) });
export const acceptanceSchema = previewSchema.extend({
  name: nameField.optional(),
  password: passwordField,
  new_account: z.boolean().optional(),
});
type Acceptance = z.output<typeof acceptanceSchema>;

export const invitationPreviewSchema = z
  .object({
    workspace_id: z.int(),
    workspace_name: z.string(),
    email: z.string(),
    role: z.enum(ROLES),
    has_account: z.boolean(),
    has_password: z.boolean(),
    can_create_account: z.boolean().describe("False once the address has a proved account."),
  })
  .meta({ id: "InvitationPreview" });
export type InvitationPreview = z.infer<typeof invitationPreviewSchema>;

export const acceptedSchema = z
  .object({ workspace_id: z.int(), email: z.string() })
  .meta({ id: "AcceptedInvitation" });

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

async function hasAccount(email: string): Promise<boolean> {
  return (await db().user.findFirst({ where: { email } })) !== null;
}

export async function previewInvitation(token: string): Promise<InvitationPreview> {
  const { workspace, email, role } = await openInvitation(db(), token);
  return {
    workspace_id: workspace.id,
    workspace_name: workspace.name,
    email,
    role: role as Role,
    has_account: await hasAccount(email),
    has_password: (await anyHashAt(db(), { email })) !== null,
    can_create_account: (await provedUser(db(), email)) === null,
  };
}

/** Does the slow work on the password, and returns the step that finds or creates the account in a transaction. */
async function prepareUser(
  email: string,
  { name, password, new_account }: Acceptance,
  address: string,
): Promise<(tx: Db) => Promise<User>> {
  if (new_account || !(await hasAccount(email))) {
    await countNewPassword({ email }, address);
    const passwordHash = await hashAt({ email }, password);
    return (tx) => createUser(tx, email, name, passwordHash, { provisional: true });
  }
  const user = await checkPassword(email, password, address);
  if (!user) {
    const otherwise = (await provedUser(db(), email)) ? "" : ", or join with a new account";
    const message = `password: ${email} already has an account. Enter its password${otherwise}.`;
    throw new ApiError(403, "wrong_password", message);
  }
  return async (tx) => {
    if (await tx.user.count({ where: { id: user.id, passwordHash: user.passwordHash } })) return user;
    throw accountChanged();
  };
}

/** A link gives its own workspace and changes no existing account: whoever made it could be the one using it. */
export async function acceptInvitation(
  acceptance: Acceptance,
  address: string,
): Promise<z.infer<typeof acceptedSchema>> {
  requirePasswords();
  const { workspaceId, email, role } = await openInvitation(db(), acceptance.token);
  const findUser = await prepareUser(email, acceptance, address);
  await write(async (access) => {
    await lockAccounts(access.db);
    const tx = await access.lock(workspaceId);
    await openInvitation(tx.db, acceptance.token);
    await addMember(tx, await findUser(tx.db), role as Role);
  });
  return { workspace_id: workspaceId, email };
}
