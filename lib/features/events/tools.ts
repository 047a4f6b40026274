import { z } from "zod";
import { idParameter } from "@/lib/base/wire/fields";
import { pageById, pageQuery, toPage, type Page } from "@/lib/base/wire/page";
import { db, type Prisma } from "@/lib/db/client";
import { RULE_VERDICTS } from "@/lib/engine/rule-schema";
import { tally } from "./tally";

export const toolsQuery = pageQuery.extend({
  uncovered: z
    .stringbool()
    .optional()
    .describe("Only the tools that no rule covers. A cost cap covers none."),
  policy_id: idParameter
    .optional()
    .describe("Only this policy's rules, and the tools called by the keys that it judges, if it judges any."),
});

const coveringRuleSchema = z
  .object({
    id: z.int(),
    label: z.string(),
    verdict: z.enum(RULE_VERDICTS),
    policy_id: z.int(),
    policy_name: z.string(),
    shadow_mode: z.boolean(),
    conditional: z.boolean().describe("It decides only some of the tool's calls."),
  })
  .meta({ id: "CoveringRule" });
export type CoveringRule = z.infer<typeof coveringRuleSchema>;

export const toolViewSchema = z
  .object({
    tool_name: z.string(),
    calls: z.int(),
    last_seen_at: z.iso.datetime(),
    rules: z.array(coveringRuleSchema),
  })
  .meta({ id: "Tool" });
export type ToolView = z.infer<typeof toolViewSchema>;

type SeenTool = Prisma.SeenToolGetPayload<object>;

export interface Coverage {
  rulesFor: (toolName: string) => CoveringRule[];
  /** Only the tools that these keys have called. */
  keyIds?: number[];
}

/** Those of the tools that the keys have called, with the keys' own figures, as far back as events are kept. */
async function calledBy(workspaceId: number, keyIds: number[], tools: SeenTool[]): Promise<SeenTool[]> {
  const groups = await db().tally.groupBy({
    by: ["toolName", "keyId"],
    where: { workspaceId, toolName: { in: tools.map(({ toolName }) => toolName) } },
    _sum: { calls: true },
    _max: { lastId: true },
  });
  const wanted = new Set(keyIds);
  const counts = new Map<string, number>();
  const lastIds = new Map<string, bigint>();
  for (const { toolName, _sum, _max } of groups.filter(({ keyId }) => wanted.has(keyId))) {
    counts.set(toolName, (counts.get(toolName) ?? 0) + (_sum.calls ?? 0));
    if (_max.lastId && _max.lastId > (lastIds.get(toolName) ?? 0n)) lastIds.set(toolName, _max.lastId);
  }
  const lastCalls = await db().event.findMany({
    where: { workspaceId, id: { in: [...lastIds.values()] } },
    select: { toolName: true, at: true },
  });
  const times = new Map(lastCalls.map(({ toolName, at }) => [toolName, at]));
  return tools.flatMap((tool) => {
    const [calls, lastSeenAt] = [counts.get(tool.toolName), times.get(tool.toolName)];
    return calls && lastSeenAt ? { ...tool, calls, lastSeenAt } : [];
  });
}

/** The tools that agents have called, the newest arrival first. */
export async function listTools(
  workspaceId: number,
  query: z.output<typeof toolsQuery>,
  { rulesFor, keyIds }: Coverage,
): Promise<Page<ToolView>> {
  await tally(workspaceId);
  const batch = { limit: query.uncovered || keyIds ? 500 : query.limit, cursor: query.cursor };
  const tools: { id: number; view: ToolView }[] = [];
  while (tools.length <= query.limit) {
    const rows = await db().seenTool.findMany(pageById({ workspaceId }, batch, "desc"));
    const called = keyIds ? await calledBy(workspaceId, keyIds, rows) : rows;
    for (const { id, toolName, calls, lastSeenAt } of called) {
      const rules = rulesFor(toolName);
      if (query.uncovered && rules.some(({ verdict }) => verdict !== "cap_cost")) continue;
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
