import { withMember } from "@/lib/http/with-member";
import { checkMcpServer } from "@/lib/integrations/mcp/catalog";
import { mcpHealthSchema } from "@/lib/integrations/mcp/server-view";

export const GET = withMember(
  { summary: "Ask an MCP server for its tools", may: "integrations:read", reply: mcpHealthSchema },
  ({ request, member, id }) => checkMcpServer(member.workspaceId, id, request.signal),
);
