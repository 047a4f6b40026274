import { setMaxListeners } from "node:events";
import { shared } from "./shared";

const controller = shared("shutdown", () => new AbortController());
setMaxListeners(0, controller.signal);

/** Aborts when the server begins to stop, so that waiting requests are answered at once. */
export const shuttingDown: AbortSignal = controller.signal;

export function beginShutdown(): void {
  controller.abort();
}
