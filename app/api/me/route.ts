import { accountOf, renameAccount, renameSchema } from "@/lib/features/access/account";
import { withSession } from "@/lib/http/with-session";

export const GET = withSession({ summary: "Read your account" }, ({ user }) => accountOf(user));

export const PUT = withSession({ summary: "Change your name", body: renameSchema }, ({ user, body }) =>
  renameAccount(user, body),
);
