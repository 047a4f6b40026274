import { insightsQuery, insightsViewSchema, reportInsights } from "@/lib/features/insights/report";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  {
    summary: "Count holds by time, time to decision and rule",
    may: "insights:read",
    query: insightsQuery,
    reply: insightsViewSchema,
  },
  ({ member, query }) => reportInsights(member.workspaceId, query),
);
