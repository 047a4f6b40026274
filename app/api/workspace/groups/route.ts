import { pageOf, pageQuery } from "@/lib/base/wire/page";
import { createGroup, listGroups, newGroupSchema } from "@/lib/features/groups/groups";
import { groupViewSchema } from "@/lib/features/groups/view";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "List groups", may: "members:read", query: pageQuery, reply: pageOf(groupViewSchema) },
  ({ member, query }) => listGroups(member.workspaceId, query),
);

export const POST = withMember(
  {
    summary: "Create a group",
    may: "members:write",
    body: newGroupSchema,
    status: 201,
    reply: groupViewSchema,
  },
  ({ member, body }) => createGroup(member, body),
);
