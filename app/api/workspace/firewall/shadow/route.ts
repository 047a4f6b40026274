import { shadowQuery, shadowReport, shadowViewSchema } from "@/lib/features/policies/shadow-report";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  {
    summary: "Count what a policy in shadow mode would have done",
    may: "events:read",
    query: shadowQuery,
    reply: shadowViewSchema,
  },
  ({ member, query }) => shadowReport(member.workspaceId, query),
);
