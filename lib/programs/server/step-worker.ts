import { performance } from "node:perf_hooks";
import { repeat } from "@/lib/base/runtime/repeat";
import { takeDueSteps } from "@/lib/features/approvals/take-steps";

/** A hold of one second has 250 ms between its reminder and its end. */
const LOOK_EVERY_MS = 200;

/** Each step also brings messages to send, so these set the pace of that work too. */
const HOLDS_PER_ROUND = { idle: 50, busy: 10 };
const BUSY_ABOVE = 0.5;

/** Fires escalations and reminders until shutdown. A backlog gives way to the agents' calls on this thread. */
export function runStepWorker(): Promise<void> {
  let before = performance.eventLoopUtilization();
  return repeat("steps", LOOK_EVERY_MS, () => {
    const { utilization } = performance.eventLoopUtilization(before);
    before = performance.eventLoopUtilization();
    return takeDueSteps(utilization > BUSY_ABOVE ? HOLDS_PER_ROUND.busy : HOLDS_PER_ROUND.idle);
  });
}
