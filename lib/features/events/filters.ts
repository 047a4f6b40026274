import { z } from "zod";
import { idParameter, nameField, timeField } from "@/lib/base/wire/fields";
import type { Prisma } from "@/lib/db/client";
import { VERDICTS } from "@/lib/engine/types";

const verdictsField = z
  .string()
  .transform((list) => list.split(",").map((verdict) => verdict.trim()))
  .pipe(z.array(z.enum(VERDICTS)))
  .optional();

export const eventFilters = z.strictObject({
  verdict: verdictsField.describe("One verdict, or several with commas between."),
  shadow_verdict: verdictsField.describe("The same, for what shadow mode would have done."),
  tool_name: nameField.optional(),
  agent_run_id: nameField.optional(),
  conversation_id: nameField.optional(),
  key_id: idParameter.optional(),
  policy_id: idParameter.optional(),
  rule_id: z
    .union([z.literal("none").transform(() => null), idParameter], 'must be the id of a rule, or "none"')
    .optional(),
  rule_ids: z
    .string()
    .transform((list): unknown[] => list.split(","))
    .pipe(z.array(idParameter).max(200))
    .optional()
    .describe("Several rules, with commas between."),
  since: timeField.optional(),
  until: timeField.optional(),
});
export type EventFilters = z.output<typeof eventFilters>;

/** The filters that tallies can answer as well as events. */
function sharedWhere(
  workspaceId: number,
  filters: EventFilters,
): Prisma.EventWhereInput & Prisma.TallyWhereInput {
  return {
    workspaceId,
    verdict: { in: filters.verdict },
    shadowVerdict: { in: filters.shadow_verdict },
    toolName: filters.tool_name,
    policyId: filters.policy_id,
    keyId: filters.key_id,
  };
}

export function talliesWhere(workspaceId: number, filters: EventFilters): Prisma.TallyWhereInput {
  return {
    ...sharedWhere(workspaceId, filters),
    ruleId: { equals: filters.rule_id === null ? 0 : filters.rule_id, in: filters.rule_ids },
  };
}

/** Every filter but the two times. */
export function eventsWhere(workspaceId: number, filters: EventFilters): Prisma.EventWhereInput {
  return {
    ...sharedWhere(workspaceId, filters),
    ruleId: { equals: filters.rule_id, in: filters.rule_ids },
    agentRunId: filters.agent_run_id,
    conversationId: filters.conversation_id,
  };
}
