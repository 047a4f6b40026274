import { changeStream } from "@/lib/http/change-stream";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  {
    summary: "Hear of changes, as server-sent events",
    may: "changes:read",
    reply: {
      description: "Each event names what changed, or is a ping.",
      content: { "text/event-stream": null },
    },
  },
  ({ request, member }) => changeStream(request, member),
);
