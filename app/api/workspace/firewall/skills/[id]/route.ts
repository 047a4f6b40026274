import { deletedSchema } from "@/lib/base/wire/page";
import { deleteSkill } from "@/lib/features/policies/skills";
import { withMember } from "@/lib/http/with-member";

export const DELETE = withMember(
  { summary: "Forget a skill", may: "policies:write", reply: deletedSchema },
  ({ member, id }) => deleteSkill(member, id),
);
