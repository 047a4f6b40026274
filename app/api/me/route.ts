import { accountOf, accountSchema, renameAccount, renameSchema } from "@/lib/features/access/account";
import { withSession } from "@/lib/http/with-session";

export const GET = withSession({ summary: "Read your account", reply: accountSchema }, ({ user }) =>
  accountOf(user),
);

export const PUT = withSession(
  { summary: "Change your name", body: renameSchema, reply: accountSchema },
  ({ user, body }) => renameAccount(user, body),
);
