import { setTimeout as sleep } from "node:timers/promises";
import { shuttingDown } from "@/lib/base/runtime/shutdown";

/** Other threads and processes poll for SQLite's lock, and would never find it free without a pause. */
const PAUSE_MS = 3;

/** Long work as short transactions: repeats `chunk` until it changes no row, or the server stops. */
export async function inChunks(chunk: () => Promise<number>): Promise<void> {
  while (!shuttingDown.aborted && (await chunk()) > 0) await sleep(PAUSE_MS);
}
