import { chainStatus, chainStatusSchema, statusQuery } from "@/lib/features/audit/status";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  {
    summary: "Check the audit chain and its signatures",
    may: "audit:read",
    query: statusQuery,
    reply: chainStatusSchema,
  },
  ({ member, query }) => chainStatus(member.workspaceId, query),
);
