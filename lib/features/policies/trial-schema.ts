import { z } from "zod";
import { jsonValueSchema } from "@/lib/base/json/schema";
import { demandSchema } from "@/lib/engine/demand-schema";
import { escalationStepSchema } from "@/lib/engine/group-schema";
import { recalledSchema } from "@/lib/engine/recalled-schema";
import { shownArgSchema } from "@/lib/engine/shown-args-schema";
import { ruleTraceSchema } from "@/lib/engine/trace-schema";
import { VERDICTS, REASON_CODES } from "@/lib/engine/types";

/** In one sequence, all told. */
export const MAX_TRIED_CALLS = 20;

const runningTotalSchema = z.object({
  rule_id: z.int(),
  rule_label: z.string(),
  amount: z.string().nullable().describe("What this call would add, as decimal text. Null if unreadable."),
  total: z
    .string()
    .nullable()
    .describe("With this call only if it was let through. Null if an unreadable amount has filled it."),
  above: z.number(),
});
export type RunningTotal = z.infer<typeof runningTotalSchema>;

const playedCallSchema = z
  .object({
    at: z.iso.datetime(),
    verdict: z.enum(VERDICTS),
    let_through: z.boolean().describe("Only such a call counts for the calls after it."),
    totals: z.array(runningTotalSchema).describe("One for each limit that counts calls like this one."),
  })
  .meta({ id: "PlayedCall" });
export type PlayedCall = z.infer<typeof playedCallSchema>;

const cardPreviewSchema = z
  .object({
    tool_name: z.string(),
    held_because: z.string(),
    notes: z.string().nullable(),
    shown_args: z.array(shownArgSchema).nullable().describe("Null where no argument is to be shown."),
    missing_paths: z.array(z.string()).describe("The paths to be shown that select nothing in this call."),
    shown_context: z.array(shownArgSchema).nullable(),
    recalled: recalledSchema.nullable(),
    demands: z.array(demandSchema),
    escalation: z.array(escalationStepSchema).describe("The steps of every rule that would hold it."),
    open_to_reviewer_role: z
      .boolean()
      .describe("Everything that would hold it names people or groups, so the reviewer role can apply."),
  })
  .meta({ id: "CardPreview" });
export type CardPreview = z.infer<typeof cardPreviewSchema>;

export const trialViewSchema = z
  .object({
    verdict: z.enum(VERDICTS),
    reason_code: z.enum(REASON_CODES),
    reason: z.string(),
    reason_for_agent: z.string().describe("The reason as the agent gets it, with the rule's agent_message."),
    held_because: z.string().nullable(),
    rule_id: z.int().nullable(),
    rule_label: z.string().nullable(),
    arguments: jsonValueSchema
      .optional()
      .describe("The arguments to run the tool with, if a rule sanitises them."),
    rules: z.array(ruleTraceSchema),
    card: cardPreviewSchema
      .nullable()
      .describe(
        "What a reviewer would be shown, also where shadow mode lets the call run. Null unless it would be held.",
      ),
    sequence: z
      .array(playedCallSchema)
      .describe("The earlier calls, this one and the later ones, played in order from empty totals."),
  })
  .meta({ id: "Trial" });
export type TrialView = z.infer<typeof trialViewSchema>;
