import { z } from "zod";
import { jsonValueSchema } from "@/lib/base/json/schema";
import { shownArgSchema } from "@/lib/engine/shown-args-schema";
import { ruleTraceSchema } from "@/lib/engine/trace-schema";
import { VERDICTS, REASON_CODES } from "@/lib/engine/types";

const cardPreviewSchema = z
  .object({
    held_because: z.string(),
    notes: z.string().nullable(),
    shown_args: z.array(shownArgSchema).nullable().describe("Null where no argument is to be shown."),
    missing_paths: z.array(z.string()).describe("The paths to be shown that select nothing in this call."),
  })
  .meta({ id: "CardPreview" });
export type CardPreview = z.infer<typeof cardPreviewSchema>;

export const trialViewSchema = z
  .object({
    verdict: z.enum(VERDICTS),
    reason_code: z.enum(REASON_CODES),
    reason: z.string(),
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
  })
  .meta({ id: "Trial" });
export type TrialView = z.infer<typeof trialViewSchema>;
