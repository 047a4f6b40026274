import { departureSchema, readDeparture } from "@/lib/features/access/departure";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  {
    summary: "Read what removing a member would end and leave open",
    may: "members:write",
    reply: departureSchema,
  },
  ({ member, id }) => readDeparture(member.workspaceId, id),
);
