import { createParser } from "eventsource-parser";
import type { JsonObject, JsonValue } from "@/lib/base/json/value";
import { hasTooManyValues, TOO_MANY_VALUES } from "@/lib/base/json/value-limit";
import { stringifyJson } from "@/lib/base/json/write";
import { toApiError } from "@/lib/http/reply";
import { StreamedError, unreadable } from "./errors";
import { FrameSorter } from "./frames";
import type { Answer } from "./release";
import { asObject } from "./tool-calls";
import { MAX_ANSWER, textOf, withoutKey, type Upstream } from "./upstream";

const DONE = "[DONE]";
/** The parser keeps each line of a frame apart, in far more room than a short line takes. */
const MAX_FRAME_LINES = 250_000;
const KEEP_ALIVE = ": waiting\n\n";
const KEEP_ALIVE_MS = 10_000;
export const STREAM_HEADERS = {
  "content-type": "text/event-stream",
  "Cache-Control": "no-store",
  "X-Accel-Buffering": "no",
};

function events(frames: string[]): string {
  return frames.map((frame) => `data: ${frame.replaceAll("\n", "\ndata: ")}\n\n`).join("");
}

export function lastEvents(frames: string[]): string {
  return events([...frames, DONE]);
}

/** The data of the events in each piece that arrives. */
async function* dataOf(upstream: Upstream, response: Response): AsyncGenerator<string[]> {
  const data: string[] = [];
  let lines = 0;
  const parser = createParser({
    maxBufferSize: MAX_ANSWER,
    onEvent: (event) => data.push(event.data),
    onError: ({ type }) => {
      if (type === "max-buffer-size-exceeded") throw unreadable("a frame is larger than 32 MiB");
    },
  });
  for await (const text of textOf(upstream, response)) {
    parser.feed(text);
    lines = data.length > 0 ? 0 : lines + (text.match(/[\r\n]data/g)?.length ?? 0);
    if (lines > MAX_FRAME_LINES) throw unreadable("a frame has more than 250,000 lines");
    yield data.splice(0);
  }
  // Some upstreams leave out the blank line after their last event.
  parser.feed("\n\n");
  yield data;
}

function readFrame(upstream: Upstream, text: string): JsonObject {
  if (hasTooManyValues(text)) throw unreadable(`a frame has ${TOO_MANY_VALUES}`);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw unreadable("a frame is not JSON");
  }
  const frame = asObject(value, "a frame");
  if (frame.error)
    throw new StreamedError(JSON.parse(withoutKey(upstream, JSON.stringify({ error: frame.error }))));
  return frame;
}

export interface StreamEnd {
  /** The relay asked for usage and the caller did not, so it would not expect a frame without choices. */
  hidesUsage: boolean;
  charge: (usage: unknown) => Promise<void>;
  release: (answer: Omit<Answer, "provenance">) => Promise<string[]>;
}

/** Yields text as it comes, and the tool calls once they are released. */
export async function* relayStream(
  upstream: Upstream,
  response: Response,
  end: StreamEnd,
): AsyncGenerator<string> {
  const sorter = new FrameSorter();
  let passed: string[] | null = [];
  let passedSize = 0;
  let usage: unknown;
  let done = false;
  let lastSent = 0;
  try {
    for await (const texts of dataOf(upstream, response)) {
      const passing: string[] = [];
      try {
        for (const text of texts.filter((data) => data.trim() !== "")) {
          if ((done = text.trim() === DONE)) break;
          const frame = readFrame(upstream, text);
          usage = frame.usage ?? usage;
          if (end.hidesUsage && frame.usage && !(frame.choices as JsonValue[] | null)?.length) continue;
          for (const sorted of sorter.sort(frame, text)) passing.push(sorted);
        }
      } finally {
        // Text that came in one piece with a failure still goes out before it.
        const output =
          events(passing) || (sorter.started && Date.now() - lastSent > KEEP_ALIVE_MS ? KEEP_ALIVE : "");
        if ((passedSize += output.length) > MAX_ANSWER) passed = null;
        for (const frame of passing) passed?.push(frame);
        if (output) {
          lastSent = Date.now();
          yield output;
        }
      }
      if (done) break;
    }
  } finally {
    await end.charge(usage);
  }
  if (!done && !sorter.isFinished) throw unreadable("the stream ended early");
  yield lastEvents(await end.release({ parts: sorter.rest(), passed }));
}

/** Waits for the first output, so that a refusal before any text is an HTTP error. A later one is a last event. */
export async function streamReply(
  output: AsyncGenerator<string>,
  headers: Record<string, string>,
  requestId: string,
): Promise<Response> {
  const first = await output.next();
  const body = new ReadableStream<Uint8Array>({
    start: (controller) => controller.enqueue(Buffer.from(first.value ?? "")),
    async pull(controller) {
      const next = await output.next().catch((error: unknown) => ({
        done: false,
        value: events([stringifyJson(toApiError(error, requestId).envelope as JsonValue)]),
      }));
      if (next.done) controller.close();
      else controller.enqueue(Buffer.from(next.value));
    },
    cancel: () => void output.return(undefined).catch(() => {}),
  });
  return new Response(body, { headers: { ...headers, ...STREAM_HEADERS } });
}
