import { performance } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { repeat } from "@/lib/base/runtime/repeat";
import { shuttingDown } from "@/lib/base/runtime/shutdown";
import { takeDueSteps } from "@/lib/features/approvals/take-steps";

/** A hold of one second has 250 ms between its reminder and its end. */
const LOOK_EVERY_MS = 200;

/** Each step also brings messages to send, so these set the pace of that work too. */
const HOLDS_IF_CALM = 50;
const HOLDS_IF_BUSY = 16;
const MOST_RESTS = 6;
/** The share of its time that the thread was working. */
const BUSY_ABOVE = 0.4;

/** Rests until the thread is calm, as it soon is if only the last steps' messages kept it busy. */
async function becomesCalm(): Promise<boolean> {
  for (let rests = 0; rests < MOST_RESTS && !shuttingDown.aborted; rests++) {
    const before = performance.eventLoopUtilization();
    await sleep(LOOK_EVERY_MS);
    if (performance.eventLoopUtilization(before).utilization <= BUSY_ABOVE) return true;
  }
  return false;
}

/** Fires escalations and reminders until shutdown. A backlog gives way to the agents' calls on this thread. */
export function runStepWorker(): Promise<void> {
  return repeat("steps", LOOK_EVERY_MS, async () => {
    let holds = HOLDS_IF_BUSY;
    while (!shuttingDown.aborted && (await takeDueSteps(holds)) >= holds)
      holds = (await becomesCalm()) ? HOLDS_IF_CALM : HOLDS_IF_BUSY;
  });
}
