import { z } from "zod";
import { ApiError } from "@/lib/base/wire/error";
import { passwordField } from "@/lib/base/wire/fields";
import type { User } from "@/lib/db/client";
import { write } from "@/lib/db/write";
import type { Actor } from "@/lib/features/audit/view";
import { auditAccount } from "./audit-account";
import { checkPassword, countNewPassword } from "./check-password";
import { requirePasswords } from "./sign-in-methods";
import { accountChanged, hashAt, lockAccounts, requireDistinctHash } from "./users";

/** Sets a password and ends all the user's sessions. Without an `actor`, the user did it. */
export async function setPassword(user: User, password: string, actor?: Actor): Promise<void> {
  const passwordHash = await hashAt(user, password);
  await write(async (access) => {
    const { db } = access;
    await lockAccounts(db);
    await requireDistinctHash(db, user, passwordHash);
    await auditAccount(access, user, "member_password_change", {}, actor);
    const unchanged = { id: user.id, passwordHash: user.passwordHash };
    const { count } = await db.user.updateMany({ where: unchanged, data: { passwordHash } });
    if (count === 0) throw accountChanged();
    await db.session.deleteMany({ where: { userId: user.id } });
  });
}

export const passwordChangeSchema = z.strictObject({
  current_password: z.string().max(255),
  new_password: passwordField,
});

export const passwordChangedSchema = z.object({ changed: z.literal(true) }).meta({ id: "PasswordChanged" });

export async function changePassword(
  user: User,
  change: z.output<typeof passwordChangeSchema>,
  address: string,
): Promise<z.infer<typeof passwordChangedSchema>> {
  requirePasswords();
  if ((await checkPassword(user.email, change.current_password, address))?.id !== user.id) {
    throw new ApiError(403, "wrong_password", "current_password: this is not your password.");
  }
  await countNewPassword(user, address);
  await setPassword(user, change.new_password);
  return { changed: true };
}
