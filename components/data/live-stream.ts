import { createParser } from "eventsource-parser";
import { request } from "./api";

/** The server pings every 15 s. */
export const SILENCE_MS = 20_000;
const RETRY_MS = 1_500;

/** Reports the server's hints, plus `open` and `lost`, and reconnects until it is stopped. */
export async function followStream(report: (hint: string) => void, stop: AbortSignal): Promise<void> {
  while (!stop.aborted) {
    const attempt = new AbortController();
    const drop = (): void => attempt.abort();
    let watchdog = setTimeout(drop, SILENCE_MS);
    stop.addEventListener("abort", drop, { signal: attempt.signal });
    addEventListener("offline", drop, { signal: attempt.signal });

    const parser = createParser({
      onEvent: ({ data }) => {
        clearTimeout(watchdog);
        watchdog = setTimeout(drop, SILENCE_MS);
        report(data);
      },
    });
    try {
      const { body } = await request("stream", { signal: attempt.signal });
      report("open");
      await body?.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write: parser.feed }));
    } catch {
      // A refused, broken and finished stream all mean the same: lost.
    }
    clearTimeout(watchdog);
    drop();
    if (stop.aborted) return;
    report("lost");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
