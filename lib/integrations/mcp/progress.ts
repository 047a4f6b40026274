import type { Progress, ServerContext } from "@modelcontextprotocol/server";

const TICK_MS = 5000;

/** One rising series for a client that asked for progress: first the wait for a reviewer, then the tool's own. */
export class ProgressReport {
  #ticks = 0;

  constructor(readonly request: ServerContext["mcpReq"]) {}

  async whileWaiting<T>(message: string, waiting: Promise<T>): Promise<T> {
    const tick = (): void => this.#send({ progress: this.#ticks++, message });
    tick();
    const timer = setInterval(tick, TICK_MS);
    return waiting.finally(() => clearInterval(timer));
  }

  /** Undefined if the client did not ask, so that the server is not asked either. */
  get relay(): ((progress: Progress) => void) | undefined {
    if (this.request._meta?.progressToken === undefined) return undefined;
    return ({ progress, total, message }) =>
      this.#send({ progress: progress + this.#ticks, total: total && total + this.#ticks, message });
  }

  #send(progress: Progress): void {
    const progressToken = this.request._meta?.progressToken;
    if (progressToken === undefined) return;
    // It fails only for a client that has left, which the call learns from its signal.
    this.request
      .notify({ method: "notifications/progress", params: { ...progress, progressToken } })
      .catch(() => {});
  }
}
