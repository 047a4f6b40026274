import { pageQuery } from "@/lib/base/wire/page";
import { createPolicy, listPolicies, policySchema } from "@/lib/features/policies/policies";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "List policies", may: "policies:read", query: pageQuery },
  ({ member, query }) => listPolicies(member.workspaceId, query),
);

export const POST = withMember(
  { summary: "Create a policy", may: "policies:write", body: policySchema, status: 201 },
  ({ member, body }) => createPolicy(member, body),
);
