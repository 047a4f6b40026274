import { z } from "zod";
import { escalationStepSchema } from "./group-schema";

/** What one hold asks of its reviewers. */
export const demandSchema = z
  .object({
    approvals_required: z.int(),
    reviewers: z
      .array(z.string())
      .describe("Lower-case emails. With none, and no groups, any developer or admin may approve."),
    forbid_self_review: z.boolean(),
    reviewer_groups: z.array(z.string()).optional().describe("Their present members count as reviewers."),
    escalation: z
      .array(escalationStepSchema)
      .optional()
      .describe("Once a step has fired, its group's members count as reviewers too."),
  })
  .meta({ id: "Demand" });
export type Demand = z.infer<typeof demandSchema>;

/** Whom one rule names. */
export type Naming = Pick<Demand, "reviewers" | "reviewer_groups" | "escalation">;

/** Whether it keeps out the developers and admins whom it does not name. */
export function isExclusive({ reviewers, reviewer_groups: groups }: Naming): boolean {
  return reviewers.length > 0 || Boolean(groups?.length);
}

/** The groups that it names, from the start or by escalation. */
export function groupsNamed({ reviewer_groups: groups = [], escalation = [] }: Naming): string[] {
  return [...new Set([...groups, ...escalation.map(({ group }) => group)])];
}
