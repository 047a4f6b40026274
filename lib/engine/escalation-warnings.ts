import type { EscalationStep } from "./group-schema";
import { describeWindow } from "./memory/wording";

/** About the steps that a hold would not live to see. */
export function lateStepWarnings(
  steps: EscalationStep[],
  timeoutSeconds: number,
): { kind: "review"; message: string; field: string[] }[] {
  return steps
    .filter((step) => step.after_seconds >= timeoutSeconds)
    .map(({ group, after_seconds }) => ({
      kind: "review",
      message: `The escalation to the group ${group} after ${describeWindow(after_seconds)} never happens: the hold expires after ${describeWindow(timeoutSeconds)}.`,
      field: ["escalation"],
    }));
}
