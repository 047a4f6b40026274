import { z } from "zod";
import { addSeconds } from "@/lib/base/wire/time";
import { escalationOf } from "./escalation";
import type { ApprovalRow } from "./record";

/** The part of a hold's time that passes before its reminder. */
const REMIND_AFTER = 3 / 4;

export const holdStepSchema = z
  .object({
    kind: z.enum(["escalation", "reminder"]),
    group: z.string().nullable().describe("The group that an escalation lets decide."),
    due_at: z.iso.datetime(),
    taken_at: z.iso.datetime().nullable().describe("Null for a step that is still to come."),
    queued: z.boolean().describe("A message about it was queued on a channel. It may not have arrived."),
  })
  .meta({ id: "HoldStep" });
export type HoldStep = z.infer<typeof holdStepSchema>;

export type Stepping = Pick<
  ApprovalRow,
  "createdAt" | "expiresAt" | "escalationJson" | "escalatedSeconds" | "stepsJson"
>;

export type PlannedStep = { dueAt: Date } & (
  { kind: "reminder" } | { kind: "escalation"; group: string; afterSeconds: number }
);

export function takenSteps({ stepsJson }: Stepping): HoldStep[] {
  return stepsJson ? (JSON.parse(stepsJson) as HoldStep[]) : [];
}

function reminderTime({ createdAt, expiresAt }: Stepping): Date {
  return new Date(createdAt.getTime() + (expiresAt.getTime() - createdAt.getTime()) * REMIND_AFTER);
}

/** What is left to do before the hold expires, in order. A reminder follows the escalations of its instant. */
export function remainingSteps(hold: Stepping): PlannedStep[] {
  const steps = escalationOf(hold)
    .filter((step) => step.after_seconds > hold.escalatedSeconds)
    .map(({ group, after_seconds: afterSeconds }): PlannedStep => ({
      kind: "escalation",
      group,
      afterSeconds,
      dueAt: addSeconds(hold.createdAt, afterSeconds),
    }));
  if (!takenSteps(hold).some(({ kind }) => kind === "reminder"))
    steps.push({ kind: "reminder", dueAt: reminderTime(hold) });
  return steps.filter(({ dueAt }) => dueAt < hold.expiresAt).sort((a, b) => +a.dueAt - +b.dueAt);
}

export function nextStepTime(hold: Stepping): Date | null {
  return remainingSteps(hold)[0]?.dueAt ?? null;
}

export function stepView(step: PlannedStep, takenAt: Date | null = null, queued = false): HoldStep {
  return {
    kind: step.kind,
    group: step.kind === "escalation" ? step.group : null,
    due_at: step.dueAt.toISOString(),
    taken_at: takenAt?.toISOString() ?? null,
    queued,
  };
}

/** Those that were taken and, while the hold is pending, those to come. */
export function stepsView(hold: Stepping & Pick<ApprovalRow, "state">): HoldStep[] {
  const coming = hold.state === "pending" ? remainingSteps(hold) : [];
  return [...takenSteps(hold), ...coming.map((step) => stepView(step))];
}
