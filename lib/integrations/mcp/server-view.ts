import { z } from "zod";
import type { McpServer } from "@/lib/db/client";
import { SKILL_MODES, type SkillMode } from "@/lib/engine/types";

export const mcpServerViewSchema = z
  .object({
    id: z.int(),
    name: z.string(),
    url: z.string(),
    header_names: z.array(z.string()),
    mode: z.enum(SKILL_MODES),
  })
  .meta({ id: "McpServer" });
export type McpServerView = z.infer<typeof mcpServerViewSchema>;

export const mcpHealthSchema = z
  .union([
    z.object({
      ok: z.literal(true),
      ms: z.int(),
      tools: z.array(z.object({ name: z.string(), description: z.string() })),
    }),
    z.object({ ok: z.literal(false), error: z.string() }),
  ])
  .meta({ id: "McpHealth" });
export type McpHealth = z.infer<typeof mcpHealthSchema>;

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
