import type { McpServer } from "@/lib/db/client";
import type { SkillMode } from "@/lib/engine/types";

export type McpServerView = {
  id: number;
  name: string;
  url: string;
  header_names: string[];
  mode: SkillMode;
};

export type McpHealth =
  { ok: true; ms: number; tools: { name: string; description: string }[] } | { ok: false; error: string };

export function mcpHeadersOwner(workspaceId: number): string {
  return `MCP server headers of workspace ${workspaceId}`;
}

/** A server's mode is that of the skill with its name. */
export function mcpServerView(row: McpServer, skills: { name: string; mode: string }[]): McpServerView {
  return {
    id: row.id,
    name: row.name,
    url: row.url,
    header_names: JSON.parse(row.headerNamesJson) as string[],
    mode: (skills.find((skill) => skill.name === row.name)?.mode ?? "allow") as SkillMode,
  };
}
