import { withMember } from "@/lib/http/with-member";
import { moveRule, moveSchema } from "@/lib/policies/move-rule";

export const POST = withMember(
  { summary: "Move a rule within its policy", may: "policies:write", body: moveSchema },
  ({ member, id, body }) => moveRule(member, id, body),
);
