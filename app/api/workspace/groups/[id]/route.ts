import { deletedSchema } from "@/lib/base/wire/page";
import { deleteGroup, groupChangeSchema, readGroup, updateGroup } from "@/lib/features/groups/groups";
import { groupViewSchema } from "@/lib/features/groups/view";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "Read a group", may: "members:read", reply: groupViewSchema },
  ({ member, id }) => readGroup(member.workspaceId, id),
);

export const PUT = withMember(
  { summary: "Change a group", may: "members:write", body: groupChangeSchema, reply: groupViewSchema },
  ({ member, id, body }) => updateGroup(member, id, body),
);

export const DELETE = withMember(
  { summary: "Delete a group", may: "members:write", reply: deletedSchema },
  ({ member, id }) => deleteGroup(member, id),
);
