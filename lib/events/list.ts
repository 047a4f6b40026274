import { z } from "zod";
import { db } from "@/lib/db/client";
import { VERDICTS } from "@/lib/engine/types";
import { idParameter, nameField, timeField } from "@/lib/wire/fields";
import { pageById, pageFields, toPage, type Page } from "@/lib/wire/page";
import { eventView, type EventView } from "./view";

export const eventsQuery = z.strictObject({
  ...pageFields(Number.MAX_SAFE_INTEGER),
  verdict: z
    .string()
    .transform((list) => list.split(",").map((verdict) => verdict.trim()))
    .pipe(z.array(z.enum(VERDICTS)))
    .optional()
    .describe("One verdict, or several with commas between."),
  tool_name: nameField.optional(),
  agent_run_id: nameField.optional(),
  conversation_id: nameField.optional(),
  key_id: idParameter.optional(),
  rule_id: idParameter.optional(),
  since: timeField.optional(),
  until: timeField.optional(),
});

export async function listEvents(
  workspaceId: number,
  query: z.output<typeof eventsQuery>,
): Promise<Page<EventView>> {
  const where = {
    workspaceId,
    verdict: { in: query.verdict },
    toolName: query.tool_name,
    agentRunId: query.agent_run_id,
    conversationId: query.conversation_id,
    keyId: query.key_id,
    ruleId: query.rule_id,
    at: { gte: query.since, lte: query.until },
  };
  const rows = await db().event.findMany(pageById(where, query, "desc"));
  return toPage(rows, query, (row) => row.id, eventView);
}
