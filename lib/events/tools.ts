import { z } from "zod";
import { db } from "@/lib/db/client";
import type { RuleVerdict } from "@/lib/engine/rule-schema";
import { pageById, pageQuery, toPage, type Page } from "@/lib/wire/page";
import { tally } from "./tally";

export const toolsQuery = pageQuery.extend({
  uncovered: z.stringbool().optional().describe("Only the tools that no rule covers."),
});

export type CoveringRule = {
  id: number;
  label: string;
  verdict: RuleVerdict;
  policy_id: number;
  policy_name: string;
  shadow_mode: boolean;
  /** It decides only some of the tool's calls. */
  conditional: boolean;
};
export type ToolView = { tool_name: string; calls: number; last_seen_at: string; rules: CoveringRule[] };

/** The tools that agents have called, the newest arrival first. */
export async function listTools(
  workspaceId: number,
  query: z.output<typeof toolsQuery>,
  rulesFor: (toolName: string) => CoveringRule[],
): Promise<Page<ToolView>> {
  await tally(workspaceId);
  const batch = { limit: query.uncovered ? 1000 : query.limit, cursor: query.cursor };
  const tools: { id: number; view: ToolView }[] = [];
  while (tools.length <= query.limit) {
    const rows = await db().seenTool.findMany(pageById({ workspaceId }, batch, "desc"));
    for (const { id, toolName, calls, lastSeenAt } of rows) {
      const rules = rulesFor(toolName);
      if (query.uncovered && rules.length > 0) continue;
      tools.push({ id, view: { tool_name: toolName, calls, last_seen_at: lastSeenAt.toISOString(), rules } });
    }
    if (rows.length <= batch.limit) break;
    batch.cursor = rows.at(-1)?.id;
  }
  return toPage(
    tools,
    query,
    ({ id }) => id,
    ({ view }) => view,
  );
}
