import { withMember } from "@/lib/http/with-member";
import { mcpHealthSchema } from "@/lib/integrations/mcp/server-view";

export const GET = withMember(
  { summary: "Ask an MCP server for its tools", may: "integrations:read", reply: mcpHealthSchema },
  async ({ request, member, id }) => {
    const { checkMcpServer } = await import("@/lib/integrations/mcp/catalog");
    return checkMcpServer(member.workspaceId, id, request.signal);
  },
);
