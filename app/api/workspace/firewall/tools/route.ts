import { pageOf } from "@/lib/base/wire/page";
import { listTools, toolsQuery, toolViewSchema } from "@/lib/features/events/tools";
import { coverageOf } from "@/lib/features/policies/coverage";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  {
    summary: "List the tools seen, with the rules that cover each",
    may: "events:read",
    query: toolsQuery,
    reply: pageOf(toolViewSchema),
  },
  async ({ member, query }) =>
    listTools(member.workspaceId, query, await coverageOf(member.workspaceId, query.policy_id)),
);
