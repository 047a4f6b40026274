import { pageOf, pageQuery } from "@/lib/base/wire/page";
import { withMember } from "@/lib/http/with-member";
import { mcpServerViewSchema } from "@/lib/integrations/mcp/server-view";
import { createMcpServer, listMcpServers, mcpServerSchema } from "@/lib/integrations/mcp/servers";

export const GET = withMember(
  {
    summary: "List the MCP servers",
    may: "integrations:read",
    query: pageQuery,
    reply: pageOf(mcpServerViewSchema),
  },
  ({ member, query }) => listMcpServers(member.workspaceId, query),
);

export const POST = withMember(
  {
    summary: "Add an MCP server",
    may: "integrations:write",
    body: mcpServerSchema,
    status: 201,
    reply: mcpServerViewSchema,
  },
  ({ member, body }) => createMcpServer(member, body),
);
