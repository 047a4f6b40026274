import { pageOf, pageQuery } from "@/lib/base/wire/page";
import { listVersions, versionViewSchema } from "@/lib/features/policies/versions";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  {
    summary: "List a policy's versions, newest first",
    may: "policies:read",
    query: pageQuery,
    reply: pageOf(versionViewSchema),
  },
  ({ member, id, query }) => listVersions(member.workspaceId, id, query),
);
