import { pageOf, pageQuery } from "@/lib/base/wire/page";
import { listMembers, memberViewSchema } from "@/lib/features/access/members";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "List members", may: "members:read", query: pageQuery, reply: pageOf(memberViewSchema) },
  ({ member, query }) => listMembers(member.workspaceId, query),
);
