import { shuttingDown } from "@/lib/base/runtime/shutdown";
import { addSeconds } from "@/lib/base/wire/time";
import type { OutboxMessage } from "@/lib/db/client";

export const TRY_MS = 10_000;

/** The wait after each failed try. After the last, the message has failed. */
const RETRY_SECONDS = [1, 5, 30, 300, 1800, 7200, 28_800];

export interface Attempt {
  /** `failed` is a refusal that another try would not change. */
  result: "delivered" | "retry" | "failed" | "cancelled";
  status?: number;
  error?: string;
  /** The wait that the receiver asked for. */
  retryAfterSeconds?: number;
  /** The failure says nothing of whether holds get through on this channel. */
  isolated?: boolean;
}

/** Runs one try, with a signal that aborts after `ms` or at shutdown. */
export async function withinDeadline<T>(ms: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  // Not AbortSignal.any: on Node 20 it can lose a timeout to garbage collection.
  const deadline = new AbortController();
  const abort = (): void =>
    deadline.abort(new DOMException("", shuttingDown.aborted ? "AbortError" : "TimeoutError"));
  const timer = setTimeout(abort, ms);
  shuttingDown.addEventListener("abort", abort);
  try {
    return await work(deadline.signal);
  } finally {
    clearTimeout(timer);
    shuttingDown.removeEventListener("abort", abort);
  }
}

/** Why the earlier tries failed stays on record. */
export function cancellation(
  { lastError }: Pick<OutboxMessage, "lastError">,
  why: string | undefined,
): Partial<OutboxMessage> {
  return {
    status: "cancelled",
    nextAttemptAt: null,
    lastError: lastError ? `${lastError}; then ${why}` : why,
  };
}

export function afterAttempt(
  message: OutboxMessage,
  { result, status, error, retryAfterSeconds = 0 }: Attempt,
  now: Date,
  waitAfter = (attempts: number): number | undefined => RETRY_SECONDS[attempts],
): Partial<OutboxMessage> {
  if (result === "cancelled")
    return { ...cancellation(message, error), lastStatus: status ?? message.lastStatus };
  const last = { lastStatus: status ?? null, lastError: error ?? null, nextAttemptAt: null };
  const attempts = message.attempts + 1;
  if (result === "delivered") return { ...last, attempts, status: result, deliveredAt: now };
  // A try that our own shutdown cut short is not the receiver's failure.
  if (shuttingDown.aborted) return { nextAttemptAt: now };
  const wait = result === "failed" ? undefined : waitAfter(message.attempts);
  return wait === undefined
    ? { ...last, attempts, status: "failed" }
    : { ...last, attempts, nextAttemptAt: addSeconds(now, Math.max(wait, retryAfterSeconds)) };
}
