import { createHmac } from "node:crypto";
import { z } from "zod";
import { deriveKey } from "@/lib/base/crypto/derive";
import { hashPassword } from "@/lib/base/crypto/password";
import { safeEqual } from "@/lib/base/crypto/signatures";
import { config } from "@/lib/base/runtime/config";
import { ApiError } from "@/lib/base/wire/error";
import { emailField, nameField, passwordField } from "@/lib/base/wire/fields";
import { validate } from "@/lib/base/wire/validate";
import { db } from "@/lib/db/client";
import { write } from "@/lib/db/write";
import { needsSetup } from "@/lib/features/access/account";
import { requirePasswords } from "@/lib/features/access/sign-in-methods";
import { createUser, lockAccounts } from "@/lib/features/access/users";
import { foundWorkspace } from "./workspaces";

/** The same on every instance of this database, and good only while there is no user. */
export async function setupToken(): Promise<string> {
  const { secretCheck } = await db().instance.findUniqueOrThrow({ where: { id: 1 } });
  return createHmac("sha256", deriveKey("setup")).update(secretCheck).digest("hex").slice(0, 32);
}

export const setupSchema = z.strictObject({
  token: z.string().trim().max(255),
  workspace: nameField,
  email: emailField,
  name: nameField.optional(),
  password: passwordField.optional(),
});

export const completedSetupSchema = z.object({ workspace_id: z.int() }).meta({ id: "CompletedSetup" });

function refusal(): ApiError {
  return new ApiError(
    404,
    "not_found",
    "This set-up link is wrong or was already used. Sign in, or use the link that the server printed.",
  );
}

async function firstPasswordHash(given: { password?: string }): Promise<string | null> {
  if (given.password === undefined && !config().passwords) return null;
  requirePasswords();
  return hashPassword(validate(z.object({ password: passwordField }), given).password);
}

export async function completeSetup(
  input: z.output<typeof setupSchema>,
): Promise<z.infer<typeof completedSetupSchema>> {
  if (!safeEqual(input.token, await setupToken()) || !(await needsSetup())) throw refusal();
  const passwordHash = await firstPasswordHash(input);
  return write(async (access) => {
    await lockAccounts(access.db);
    if ((await access.db.user.count()) > 0) throw refusal();
    const admin = await createUser(access.db, input.email, input.name, passwordHash);
    return { workspace_id: await foundWorkspace(access, { name: input.workspace, admin, starter: true }) };
  });
}
