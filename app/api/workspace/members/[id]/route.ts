import { deletedSchema } from "@/lib/base/wire/page";
import { changeRole, memberViewSchema, removeMember, roleChangeSchema } from "@/lib/features/access/members";
import { withMember } from "@/lib/http/with-member";

export const PUT = withMember(
  {
    summary: "Change a member's role",
    may: "members:write",
    body: roleChangeSchema,
    reply: memberViewSchema,
  },
  ({ member, id, body }) => changeRole(member, id, body),
);

export const DELETE = withMember(
  { summary: "Remove a member", may: "members:write", reply: deletedSchema },
  ({ member, id }) => removeMember(member, id),
);
