import { pageOf, pageQuery } from "@/lib/base/wire/page";
import { createPolicy, listPolicies, policySchema } from "@/lib/features/policies/policies";
import { policyViewSchema } from "@/lib/features/policies/view";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "List policies", may: "policies:read", query: pageQuery, reply: pageOf(policyViewSchema) },
  ({ member, query }) => listPolicies(member.workspaceId, query),
);

export const POST = withMember(
  {
    summary: "Create a policy",
    may: "policies:write",
    body: policySchema,
    status: 201,
    reply: policyViewSchema,
  },
  ({ member, body }) => createPolicy(member, body),
);
