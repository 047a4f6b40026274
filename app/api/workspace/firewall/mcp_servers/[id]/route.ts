import { withMember } from "@/lib/http/with-member";
import {
  deleteMcpServer,
  readMcpServer,
  updateMcpServer,
  mcpServerChangeSchema,
} from "@/lib/integrations/mcp/servers";

export const GET = withMember({ summary: "Read an MCP server", may: "integrations:read" }, ({ member, id }) =>
  readMcpServer(member.workspaceId, id),
);

export const PUT = withMember(
  { summary: "Edit an MCP server", may: "integrations:write", body: mcpServerChangeSchema },
  ({ member, id, body }) => updateMcpServer(member, id, body),
);

export const DELETE = withMember(
  { summary: "Remove an MCP server", may: "integrations:write" },
  ({ member, id }) => deleteMcpServer(member, id),
);
