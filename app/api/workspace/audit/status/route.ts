import { chainStatus, chainStatusSchema, statusQuery } from "@/lib/features/audit/status";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  {
    summary: "Check the audit chain and its signatures",
    may: "audit:read",
    // It signs, and only the main thread remembers the newest signature.
    thread: "main",
    query: statusQuery,
    reply: chainStatusSchema,
  },
  ({ member, query }) => chainStatus(member.workspaceId, query),
);
