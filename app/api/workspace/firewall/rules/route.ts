import {
  createRule,
  documentedRuleSchema,
  listRules,
  newRuleSchema,
  rulesQuery,
} from "@/lib/features/policies/rules";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "List rules", may: "policies:read", query: rulesQuery },
  ({ member, query }) => listRules(member.workspaceId, query),
);

export const POST = withMember(
  {
    summary: "Create a rule",
    may: "policies:write",
    body: newRuleSchema,
    documentedBody: documentedRuleSchema,
    status: 201,
  },
  ({ member, body }) => createRule(member, body),
);
