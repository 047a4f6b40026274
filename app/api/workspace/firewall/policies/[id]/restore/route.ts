import { appliedSchema, restoreSchema, restoreVersion } from "@/lib/features/policies/apply";
import { withMember } from "@/lib/http/with-member";

export const POST = withMember(
  {
    summary: "Bring back an earlier version",
    may: "policies:write",
    body: restoreSchema,
    reply: appliedSchema,
  },
  ({ member, id, body }) => restoreVersion(member, id, body),
);
