import { listTools, toolsQuery } from "@/lib/events/tools";
import { withMember } from "@/lib/http/with-member";
import { coverageOf } from "@/lib/policies/coverage";

export const GET = withMember(
  { summary: "List the tools seen, with the rules that cover each", may: "events:read", query: toolsQuery },
  async ({ member, query }) =>
    listTools(member.workspaceId, query, await coverageOf(member.workspaceId, query.policy_id)),
);
