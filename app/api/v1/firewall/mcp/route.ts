import { withKey } from "@/lib/http/with-key";
import { gatewayQuery, messageSchema, serveMcp } from "@/lib/integrations/mcp/gateway";

export const POST = withKey(
  { summary: "The MCP gateway", scope: "gateway", query: gatewayQuery, documentedBody: messageSchema },
  ({ request, requestId, agent, query }) => serveMcp(request, { agent, requestId, waitSeconds: query.wait }),
);
