import { withMember } from "@/lib/http/with-member";
import { listVersions } from "@/lib/policies/versions";
import { pageQuery } from "@/lib/wire/page";

export const GET = withMember(
  { summary: "List a policy's versions, newest first", may: "policies:read", query: pageQuery },
  ({ member, id, query }) => listVersions(member.workspaceId, id, query),
);
