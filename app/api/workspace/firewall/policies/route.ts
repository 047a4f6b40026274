import { withMember } from "@/lib/http/with-member";
import { createPolicy, listPolicies, policySchema } from "@/lib/policies/policies";
import { pageQuery } from "@/lib/wire/page";

export const GET = withMember(
  { summary: "List policies", may: "policies:read", query: pageQuery },
  ({ member, query }) => listPolicies(member.workspaceId, query),
);

export const POST = withMember(
  { summary: "Create a policy", may: "policies:write", body: policySchema, status: 201 },
  ({ member, body }) => createPolicy(member, body),
);
