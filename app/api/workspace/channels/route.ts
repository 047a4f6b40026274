import { channelListSchema, listChannels } from "@/lib/features/outbox/status";
import { withMember } from "@/lib/http/with-member";
import { CHANNELS } from "@/lib/integrations/channels";

export const GET = withMember(
  {
    summary: "List the channels, and whether each works",
    may: "integrations:read",
    reply: channelListSchema,
  },
  ({ member }) => listChannels(member.workspaceId, CHANNELS),
);
