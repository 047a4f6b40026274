import type { Verdict } from "@/lib/engine/types";
import type { EventReasonCode } from "@/lib/features/events/view";
import type { PlannedCall } from "./plan-request";
import type { Step } from "./plan-step";
import type { CallVerdict } from "./verdict";

/** What an event says became of a call. */
export interface Logged {
  verdict: Verdict;
  reasonCode: EventReasonCode;
  reason: string;
}

/** What keeps all the calls of a request from running. Null if they are released. */
export function obstacleTo(planned: PlannedCall[], serverUnavailable = false): Logged | null {
  const toolWith = (...actions: Step["action"][]): string | undefined =>
    planned.find(({ step }) => actions.includes(step.action))?.judged.call.toolName;
  const denied = toolWith("deny", "refuse", "withhold");
  if (denied !== undefined) {
    const reason = `not released, because "${denied}" in the same answer was denied`;
    return { verdict: "deny", reasonCode: "answer_blocked", reason };
  }
  const held = toolWith("hold", "wait");
  if (held !== undefined) {
    const reason = `not released yet, because "${held}" in the same answer is held`;
    return { verdict: "pending_approval", reasonCode: "answer_held", reason };
  }
  if (!serverUnavailable) return null;
  const reason = "not run, because its MCP server was unavailable";
  return { verdict: "deny", reasonCode: "server_unavailable", reason };
}

/** A call's own verdict is logged only if that is what became of it. */
export function loggedAs(own: CallVerdict, obstacle: Logged | null): Logged {
  return obstacle && obstacle.verdict !== own.verdict ? obstacle : own;
}
