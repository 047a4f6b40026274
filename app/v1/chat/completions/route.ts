import { withKey } from "@/lib/http/with-key";
import { completionSchema, relayCompletion } from "@/lib/integrations/relay/completions";

export const POST = withKey(
  {
    summary: "Relay a chat completion, judging its tool calls",
    scope: "relay",
    documentedBody: completionSchema,
  },
  ({ request, agent, requestId }) => relayCompletion(request, agent, requestId),
);
