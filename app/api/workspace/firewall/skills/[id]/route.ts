import { withMember } from "@/lib/http/with-member";
import { deleteSkill } from "@/lib/policies/skills";

export const DELETE = withMember({ summary: "Forget a skill", may: "policies:write" }, ({ member, id }) =>
  deleteSkill(member, id),
);
