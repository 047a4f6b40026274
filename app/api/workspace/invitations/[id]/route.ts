import { revokeInvitation } from "@/lib/features/access/invitations";
import { withMember } from "@/lib/http/with-member";

export const DELETE = withMember(
  { summary: "Revoke an invitation", may: "members:write" },
  ({ member, id }) => revokeInvitation(member, id),
);
