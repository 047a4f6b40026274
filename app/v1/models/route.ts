import { withKey } from "@/lib/http/with-key";
import { RELAY_ERRORS } from "@/lib/integrations/relay/errors";
import { listModels, modelListSchema } from "@/lib/integrations/relay/models";

export const GET = withKey(
  {
    summary: "List the upstreams' models",
    scope: "relay",
    thread: "protocols",
    reply: {
      description: "The models, as their upstreams describe them.",
      content: { "application/json": modelListSchema },
    },
    errors: RELAY_ERRORS,
  },
  ({ agent, requestId }) => listModels(agent.key.workspaceId, requestId),
);
