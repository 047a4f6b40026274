import { movedSchema, moveRule, moveSchema } from "@/lib/features/policies/move-rule";
import { withMember } from "@/lib/http/with-member";

export const POST = withMember(
  { summary: "Move a rule within its policy", may: "policies:write", body: moveSchema, reply: movedSchema },
  ({ member, id, body }) => moveRule(member, id, body),
);
