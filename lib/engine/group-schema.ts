import { z } from "zod";
import { hasInvisible } from "@/lib/base/masking/invisible";
import { textSchema } from "./text-schema";

export const MAX_RULE_GROUPS = 20;
export const MAX_ESCALATION_STEPS = 10;

/** Kept in one spelling, as emails are, so that a rule finds its group however either was typed. */
export const groupNameSchema = textSchema(64)
  .overwrite((name) => name.normalize("NFKC").toLowerCase().normalize().replace(/\s+/g, " ").trim())
  .min(1, "must not be empty")
  .max(64)
  .refine((name) => !hasInvisible(name), "holds an invisible character: type it again")
  // Else "finance, legal" would pass for a list, and be one group that nobody is in.
  .refine((name) => !/[,;]/.test(name), "must be one group's name, with no comma or semicolon");

export const escalationStepSchema = z
  .object({
    after_seconds: z.int().describe("Counted from when the call was held."),
    group: z.string(),
  })
  .meta({ id: "EscalationStep" });
export type EscalationStep = z.infer<typeof escalationStepSchema>;

/** Each step once, the earliest first. */
export function inFiringOrder(steps: EscalationStep[]): EscalationStep[] {
  const distinct = new Map(steps.map((step) => [`${step.after_seconds} ${step.group}`, step]));
  return [...distinct.values()].sort((a, b) => a.after_seconds - b.after_seconds);
}
