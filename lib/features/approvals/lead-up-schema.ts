import { z } from "zod";
import { VERDICTS } from "@/lib/engine/types";

export const leadUpSchema = z
  .object({
    calls: z
      .array(z.object({ tool_name: z.string(), verdict: z.enum(VERDICTS) }))
      .describe("The key's last calls before the hold, in its run or else its conversation. Oldest first."),
    rule_holds: z
      .object({ approved: z.int(), rejected: z.int(), expired: z.int() })
      .describe("How the rule's latest holds ended."),
  })
  .meta({ id: "LeadUp" });
export type LeadUp = z.infer<typeof leadUpSchema>;
