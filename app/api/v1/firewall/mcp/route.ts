import { withKey } from "@/lib/http/with-key";
import { gatewayQuery, MCP_ERRORS, MCP_REPLY, messageSchema, serveMcp } from "@/lib/integrations/mcp/gateway";
import { MAX_MESSAGE_BYTES } from "@/lib/integrations/mcp/tap-response";

export const POST = withKey(
  {
    summary: "The MCP gateway",
    scope: "gateway",
    thread: "protocols",
    maxBodyBytes: MAX_MESSAGE_BYTES,
    query: gatewayQuery,
    documentedBody: messageSchema,
    reply: MCP_REPLY,
    errors: MCP_ERRORS,
  },
  ({ request, requestId, agent, query }) => serveMcp(request, { agent, requestId, waitSeconds: query.wait }),
);
