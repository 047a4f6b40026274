import { withMember } from "@/lib/http/with-member";
import { testUpstream } from "@/lib/integrations/relay/models";
import { upstreamTestSchema } from "@/lib/integrations/relay/upstream-view";

export const POST = withMember(
  { summary: "Ask an upstream for its models", may: "integrations:write", reply: upstreamTestSchema },
  ({ member, id, requestId }) => testUpstream(member.workspaceId, id, requestId),
);
