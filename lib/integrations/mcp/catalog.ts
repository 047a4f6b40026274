import type { Tool } from "@modelcontextprotocol/server";
import { log } from "@/lib/base/runtime/log";
import { db, type McpServer } from "@/lib/db/client";
import { Connection, ServerFailure } from "./connection";
import type { McpHealth } from "./server-view";
import { findMcpServer, mcpServersOf } from "./servers";

async function toolsOf(server: McpServer, signal: AbortSignal): Promise<Tool[] | ServerFailure> {
  const connection = new Connection(server, signal);
  try {
    return await connection.listTools();
  } catch (error) {
    if (error instanceof ServerFailure) return error;
    throw error;
  } finally {
    connection.close();
  }
}

/** The tools of every server that answers, as `<server>.<tool>`. */
export async function listAllTools(workspaceId: number, signal: AbortSignal): Promise<Tool[]> {
  const lists = (await mcpServersOf.recent(workspaceId)).map(async (server) => {
    const tools = await toolsOf(server, signal);
    if (Array.isArray(tools)) return tools.map((tool) => ({ ...tool, name: `${server.name}.${tool.name}` }));
    log().warn({ mcp_server_id: server.id, cause: tools.message }, "left out an MCP server's tools");
    return [];
  });
  return (await Promise.all(lists)).flat();
}

export async function checkMcpServer(
  workspaceId: number,
  id: string,
  signal: AbortSignal,
): Promise<McpHealth> {
  const server = await findMcpServer(db(), workspaceId, id);
  const started = performance.now();
  const tools = await toolsOf(server, signal);
  if (tools instanceof ServerFailure) return { ok: false, error: tools.message };
  return {
    ok: true,
    ms: Math.round(performance.now() - started),
    tools: tools.map(({ name, description = "" }) => ({ name, description })),
  };
}
