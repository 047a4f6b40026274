import { pageOf } from "@/lib/base/wire/page";
import { eventsQuery, listEvents } from "@/lib/features/events/list";
import { eventViewSchema } from "@/lib/features/events/view";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  {
    summary: "List judged calls, newest first",
    may: "events:read",
    query: eventsQuery,
    reply: pageOf(eventViewSchema),
  },
  ({ member, query }) => listEvents(member.workspaceId, query),
);
