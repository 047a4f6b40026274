import { deletedSchema } from "@/lib/base/wire/page";
import {
  deleteRule,
  deleteRuleQuery,
  documentedChangeSchema,
  readRule,
  ruleChangeSchema,
  updateRule,
} from "@/lib/features/policies/rules";
import { ruleViewSchema } from "@/lib/features/policies/view";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "Read a rule", may: "policies:read", reply: ruleViewSchema },
  ({ member, id }) => readRule(member.workspaceId, id),
);

export const PUT = withMember(
  {
    summary: "Edit a rule",
    may: "policies:write",
    body: ruleChangeSchema,
    documentedBody: documentedChangeSchema,
    reply: ruleViewSchema,
  },
  ({ member, id, body }) => updateRule(member, id, body),
);

export const DELETE = withMember(
  { summary: "Delete a rule", may: "policies:write", query: deleteRuleQuery, reply: deletedSchema },
  ({ member, id, query }) => deleteRule(member, id, query.version),
);
