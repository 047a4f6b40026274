import { withKey } from "@/lib/http/with-key";
import { listModels } from "@/lib/integrations/relay/models";

export const GET = withKey(
  { summary: "List the upstreams' models", scope: "relay" },
  ({ agent, requestId }) => listModels(agent.key.workspaceId, requestId),
);
