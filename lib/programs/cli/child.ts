import type { ChildProcess } from "node:child_process";
import { constants } from "node:os";

export const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Passes signals on to the child, and gives its exit code as a shell would. */
export function exitOf(child: ChildProcess): Promise<number> {
  for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
  return new Promise((resolve) => {
    child.on("exit", (code, signal) => resolve(code ?? 128 + (signal ? constants.signals[signal] : 0)));
    child.on("error", (error) => {
      console.error(`holdpoint: ${error.message}`);
      resolve(127);
    });
  });
}
