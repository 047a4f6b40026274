import pino from "pino";
import { setLog } from "./log";

/** Lines that cannot be written are kept up to this size, then dropped. */
const MAX_BACKLOG = 8 * 1024 * 1024;

/** JSON lines on standard error. No request waits for them, and a log that cannot be written stops nothing. */
export function openLog(level: string): void {
  const destination = pino
    .destination({ dest: 2, sync: false, maxLength: MAX_BACKLOG })
    .on("error", () => {});
  const formatters = { level: (name: string) => ({ level: name }) };
  setLog(pino({ level, formatters, timestamp: pino.stdTimeFunctions.isoTime }, destination));
}
