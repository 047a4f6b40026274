import { withMember } from "@/lib/http/with-member";
import { insightsQuery, reportInsights } from "@/lib/insights/report";

export const GET = withMember(
  { summary: "Count holds by time, time to decision and rule", may: "approvals:read", query: insightsQuery },
  ({ member, query }) => reportInsights(member.workspaceId, query),
);
