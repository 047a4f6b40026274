import { listMembers } from "@/lib/access/members";
import { withMember } from "@/lib/http/with-member";
import { pageQuery } from "@/lib/wire/page";

export const GET = withMember(
  { summary: "List members", may: "members:read", query: pageQuery },
  ({ member, query }) => listMembers(member.workspaceId, query),
);
