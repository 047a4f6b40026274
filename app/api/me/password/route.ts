import { changePassword, passwordChangedSchema, passwordChangeSchema } from "@/lib/features/access/passwords";
import { clientAddressOf } from "@/lib/http/headers";
import { withSession } from "@/lib/http/with-session";

export const POST = withSession(
  {
    summary: "Change your password and end your sessions",
    body: passwordChangeSchema,
    reply: passwordChangedSchema,
  },
  ({ request, user, body }) => changePassword(user, body, clientAddressOf(request)),
);
