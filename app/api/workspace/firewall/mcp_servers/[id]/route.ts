import { deletedSchema } from "@/lib/base/wire/page";
import { withMember } from "@/lib/http/with-member";
import { mcpServerViewSchema } from "@/lib/integrations/mcp/server-view";
import {
  deleteMcpServer,
  readMcpServer,
  updateMcpServer,
  mcpServerChangeSchema,
} from "@/lib/integrations/mcp/servers";

export const GET = withMember(
  { summary: "Read an MCP server", may: "integrations:read", reply: mcpServerViewSchema },
  ({ member, id }) => readMcpServer(member.workspaceId, id),
);

export const PUT = withMember(
  {
    summary: "Edit an MCP server",
    may: "integrations:write",
    body: mcpServerChangeSchema,
    reply: mcpServerViewSchema,
  },
  ({ member, id, body }) => updateMcpServer(member, id, body),
);

export const DELETE = withMember(
  { summary: "Remove an MCP server", may: "integrations:write", reply: deletedSchema },
  ({ member, id }) => deleteMcpServer(member, id),
);
