import { z } from "zod";
import { clauseResultSchema } from "./clause-schema";
import { RULE_VERDICTS } from "./rule-schema";

export const ruleTraceSchema = z
  .object({
    rule_id: z.int(),
    label: z.string(),
    verdict: z.enum(RULE_VERDICTS),
    result: z
      .enum(["fired", "cannot_tell", "no_match", "under_cap", "not_reached", "disabled"])
      .describe("cannot_tell: it fired without being sure. A passing rule that is not sure is no_match."),
    why: z.string(),
    clauses: z.array(clauseResultSchema).describe("Empty when the rule is for other tools."),
  })
  .meta({ id: "RuleTrace" });
export type RuleTrace = z.infer<typeof ruleTraceSchema>;
