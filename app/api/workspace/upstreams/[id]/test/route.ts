import { withMember } from "@/lib/http/with-member";
import { testUpstream } from "@/lib/integrations/relay/models";

export const POST = withMember(
  { summary: "Ask an upstream for its models", may: "integrations:write" },
  ({ member, id, requestId }) => testUpstream(member.workspaceId, id, requestId),
);
