import { eventsQuery, listEvents } from "@/lib/features/events/list";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "List judged calls, newest first", may: "events:read", query: eventsQuery },
  ({ member, query }) => listEvents(member.workspaceId, query),
);
