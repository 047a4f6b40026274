import { withKey } from "@/lib/http/with-key";
import { completionSchema, MAX_REQUEST_BYTES, relayCompletion } from "@/lib/integrations/relay/completions";
import { RELAY_ERRORS } from "@/lib/integrations/relay/errors";

export const POST = withKey(
  {
    summary: "Relay a chat completion, judging its tool calls",
    scope: "relay",
    thread: "protocols",
    maxBodyBytes: MAX_REQUEST_BYTES,
    documentedBody: completionSchema,
    reply: {
      description: "The upstream's answer, with its tool calls judged.",
      content: { "application/json": null, "text/event-stream": null },
    },
    errors: RELAY_ERRORS,
  },
  ({ request, agent, requestId }) => relayCompletion(request, agent, requestId),
);
