import { deletedSchema } from "@/lib/base/wire/page";
import { revokeToken } from "@/lib/features/access/tokens";
import { withMember } from "@/lib/http/with-member";

export const DELETE = withMember(
  { summary: "Revoke a token", may: "tokens:revoke", reply: deletedSchema },
  ({ member, id }) => revokeToken(member, id),
);
