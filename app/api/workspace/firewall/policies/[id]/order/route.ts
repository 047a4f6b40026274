import { appliedSchema, orderRules, orderSchema } from "@/lib/features/policies/apply";
import { withMember } from "@/lib/http/with-member";

export const POST = withMember(
  {
    summary: "Put a policy's rules in order",
    may: "policies:write",
    body: orderSchema,
    reply: appliedSchema,
  },
  ({ member, id, body }) => orderRules(member, id, body),
);
