import { chartEvents, chartViewSchema } from "@/lib/features/events/chart";
import { eventFilters } from "@/lib/features/events/filters";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  {
    summary: "Count judged calls by hour and verdict",
    may: "events:read",
    query: eventFilters,
    reply: chartViewSchema,
  },
  ({ member, query }) => chartEvents(member.workspaceId, query),
);
