import { RequestError } from "./errors";
import type { WaitOptions } from "./options";

export const DAY_MS = 86_400_000;

/** One call's deadline and abort signal. */
export class Patience {
  readonly signal: AbortSignal | undefined;
  readonly #ends: number;

  constructor({ signal, deadlineMs = DAY_MS }: WaitOptions) {
    if (!(deadlineMs > 0)) throw new RequestError("deadlineMs must be a number above 0.");
    this.signal = signal;
    this.#ends = Date.now() + deadlineMs;
  }

  get leftMs(): number {
    return Math.max(0, this.#ends - Date.now());
  }

  /** Ends early at the deadline, and throws the signal's reason on an abort. */
  async pause(ms: number): Promise<void> {
    const { signal } = this;
    signal?.throwIfAborted();
    await new Promise<void>((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", end);
        resolve();
      };
      const timer = setTimeout(end, Math.max(0, Math.min(ms, this.leftMs)));
      signal?.addEventListener("abort", end);
    });
    signal?.throwIfAborted();
  }
}
