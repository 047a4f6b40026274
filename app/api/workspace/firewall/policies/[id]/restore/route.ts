import { withMember } from "@/lib/http/with-member";
import { restoreSchema, restoreVersion } from "@/lib/policies/apply";

export const POST = withMember(
  { summary: "Bring back an earlier version", may: "policies:write", body: restoreSchema },
  ({ member, id, body }) => restoreVersion(member, id, body),
);
