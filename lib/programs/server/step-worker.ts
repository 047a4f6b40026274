import { performance } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { repeat } from "@/lib/base/runtime/repeat";
import { shuttingDown } from "@/lib/base/runtime/shutdown";
import { takeDueSteps } from "@/lib/features/approvals/take-steps";

/** A hold of one second has 250 ms between its reminder and its end. */
const LOOK_EVERY_MS = 200;

/** Each step also brings messages to send, so these set the pace of that work too. */
const IDLE = { holds: 50, restMs: 0 };
const BUSY = { holds: 25, restMs: 800 };
/** The share of its time that the thread was working. */
const BUSY_ABOVE = 0.5;

/** Fires escalations and reminders until shutdown. A backlog gives way to the agents' calls on this thread. */
export function runStepWorker(): Promise<void> {
  let before = performance.eventLoopUtilization();
  return repeat("steps", LOOK_EVERY_MS, async () => {
    const { holds, restMs } = performance.eventLoopUtilization(before).utilization > BUSY_ABOVE ? BUSY : IDLE;
    before = performance.eventLoopUtilization();
    const hasBacklog = (await takeDueSteps(holds)) >= holds;
    if (hasBacklog) await sleep(restMs, undefined, { signal: shuttingDown }).catch(() => {});
  });
}
