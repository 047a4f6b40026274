import { setTimeout as sleep } from "node:timers/promises";
import { log } from "./log";
import { shuttingDown } from "./shutdown";

/** Runs a chore again and again until shutdown. A run of failures is logged once. */
export async function repeat(name: string, pauseMs: number, chore: () => Promise<unknown>): Promise<void> {
  let failing = false;
  while (!shuttingDown.aborted) {
    try {
      await chore();
      if (failing) log().info({ chore: name }, "background work has recovered");
      failing = false;
    } catch (error) {
      if (!failing)
        log().error({ err: error, chore: name }, "background work failed, and will be tried again");
      failing = true;
    }
    await sleep(pauseMs, undefined, { signal: shuttingDown }).catch(() => {});
  }
}
