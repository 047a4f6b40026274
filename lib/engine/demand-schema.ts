import { z } from "zod";

/** What one hold asks of its reviewers. */
export const demandSchema = z
  .object({
    approvals_required: z.int(),
    reviewers: z
      .array(z.string())
      .describe("Lower-case emails. With none, any developer or admin may approve."),
    forbid_self_review: z.boolean(),
  })
  .meta({ id: "Demand" });
export type Demand = z.infer<typeof demandSchema>;
