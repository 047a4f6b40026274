import { appliedSchema, applyDocument, applySchema } from "@/lib/features/policies/apply";
import { withMember } from "@/lib/http/with-member";

export const POST = withMember(
  {
    summary: "Make a policy equal to a document",
    may: "policies:write",
    body: applySchema,
    reply: appliedSchema,
  },
  ({ member, body }) => applyDocument(member, body),
);
