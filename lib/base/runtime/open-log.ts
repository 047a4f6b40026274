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

/** Only warnings and errors, as text for a person at a terminal. */
export function openPlainLog(): void {
  const write = (line: string): void => {
    const { msg, err, level, ...details } = JSON.parse(line) as { msg: string; level: number; err?: Error };
    const cause = err?.stack ?? Object.values(details).join(", ");
    // On a worker thread, `console.error` leads back here.
    process.stderr.write(`holdpoint: ${msg}${cause && `: ${cause}`}\n`);
  };
  setLog(pino({ level: "warn", base: null, timestamp: false }, { write }));
}
