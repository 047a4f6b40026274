import { documentQuery, documentViewSchema, readDocument } from "@/lib/features/policies/versions";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  {
    summary: "Read a policy with its rules, at any version",
    may: "policies:read",
    query: documentQuery,
    reply: documentViewSchema,
  },
  ({ member, id, query }) => readDocument(member.workspaceId, id, query.version),
);
