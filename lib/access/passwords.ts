import { z } from "zod";
import { audit } from "@/lib/audit/record";
import type { Actor } from "@/lib/audit/view";
import { hashPassword } from "@/lib/crypto/password";
import type { User } from "@/lib/db/client";
import { write } from "@/lib/db/write";
import { ApiError } from "@/lib/wire/error";
import { passwordField } from "@/lib/wire/fields";
import { toCaller } from "./caller";
import { checkPassword } from "./check-password";
import { memberTarget } from "./members";
import { requirePasswords } from "./sign-in-methods";

/** Sets a password and ends all the user's sessions. Without an `actor`, the user did it. */
export async function setPassword(user: User, password: string, actor?: Actor): Promise<void> {
  const passwordHash = await hashPassword(password);
  await write(async ({ db, lock }) => {
    for (const member of await db.member.findMany({
      where: { userId: user.id },
      orderBy: { workspaceId: "asc" },
    })) {
      const by = actor ?? toCaller(member, user, "console").actor;
      audit(await lock(member.workspaceId), by, "member_password_change", memberTarget({ ...member, user }));
    }
    // Else a change that was under way would undo the first single sign-on's removal of the password.
    const unchanged = { id: user.id, passwordHash: user.passwordHash };
    const { count } = await db.user.updateMany({ where: unchanged, data: { passwordHash } });
    if (count === 0)
      throw new ApiError(409, "password_changed", "The password changed meanwhile. Try again.");
    await db.session.deleteMany({ where: { userId: user.id } });
  });
}

export const passwordChangeSchema = z.strictObject({
  current_password: z.string().max(255),
  new_password: passwordField,
});

export async function changePassword(
  user: User,
  change: z.output<typeof passwordChangeSchema>,
  address: string,
): Promise<{ changed: true }> {
  requirePasswords();
  if (!(await checkPassword(user.email, change.current_password, address))) {
    throw new ApiError(403, "wrong_password", "current_password: this is not your password.");
  }
  await setPassword(user, change.new_password);
  return { changed: true };
}
