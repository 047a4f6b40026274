import { deletedSchema } from "@/lib/base/wire/page";
import { revokeInvitation } from "@/lib/features/access/invitations";
import { withMember } from "@/lib/http/with-member";

export const DELETE = withMember(
  { summary: "Revoke an invitation", may: "members:write", reply: deletedSchema },
  ({ member, id }) => revokeInvitation(member, id),
);
