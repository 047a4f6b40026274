import type { EscalationStep } from "@/lib/engine/group-schema";
import type { ApprovalRow } from "./record";

export type Escalating = Pick<ApprovalRow, "escalationJson" | "escalatedSeconds">;

/** The steps of every rule that held the call, the earliest first. */
export function escalationOf({ escalationJson }: Pick<Escalating, "escalationJson">): EscalationStep[] {
  return JSON.parse(escalationJson) as EscalationStep[];
}

export function firedSteps(hold: Escalating): EscalationStep[] {
  if (!hold.escalatedSeconds) return [];
  return escalationOf(hold).filter((step) => step.after_seconds <= hold.escalatedSeconds);
}
