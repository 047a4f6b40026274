import { deletedSchema } from "@/lib/base/wire/page";
import { revokeGrant } from "@/lib/features/grants/end";
import { withMember } from "@/lib/http/with-member";

export const DELETE = withMember(
  { summary: "Revoke a grant", may: "grants:revoke", reply: deletedSchema },
  ({ member, id }) => revokeGrant(member.workspaceId, member.actor, id),
);
