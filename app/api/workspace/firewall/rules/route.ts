import { pageOf } from "@/lib/base/wire/page";
import {
  createRule,
  documentedRuleSchema,
  listRules,
  newRuleSchema,
  rulesQuery,
} from "@/lib/features/policies/rules";
import { ruleViewSchema } from "@/lib/features/policies/view";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "List rules", may: "policies:read", query: rulesQuery, reply: pageOf(ruleViewSchema) },
  ({ member, query }) => listRules(member.workspaceId, query),
);

export const POST = withMember(
  {
    summary: "Create a rule",
    may: "policies:write",
    body: newRuleSchema,
    documentedBody: documentedRuleSchema,
    status: 201,
    reply: ruleViewSchema,
  },
  ({ member, body }) => createRule(member, body),
);
