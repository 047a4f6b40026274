import { pageQuery } from "@/lib/base/wire/page";
import { listMembers } from "@/lib/features/access/members";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "List members", may: "members:read", query: pageQuery },
  ({ member, query }) => listMembers(member.workspaceId, query),
);
