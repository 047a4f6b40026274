import { withMember } from "@/lib/http/with-member";
import { checkMcpServer } from "@/lib/integrations/mcp/catalog";

export const GET = withMember(
  { summary: "Ask an MCP server for its tools", may: "integrations:read" },
  ({ request, member, id }) => checkMcpServer(member.workspaceId, id, request.signal),
);
