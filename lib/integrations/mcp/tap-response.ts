import { createParser } from "eventsource-parser";
import { hasTooManyValues, TOO_MANY_VALUES } from "@/lib/base/json/value-limit";
import { MIB } from "@/lib/http/body";

export const MAX_MESSAGE_BYTES = 32 * MIB;

export interface Listener {
  /** Gets each message as it was written, before the SDK reads it. */
  onMessage: (text: string) => void;
  /** Says what the answer does, such as "is larger than 32 MiB". */
  onTooLarge: (problem: string) => void;
}

export function isEventStream({ headers }: Response): boolean {
  return /^text\/event-stream/i.test(headers.get("content-type") ?? "");
}

/** The same response, of JSON or of events, read along the way and cut off at the size limit. */
export function tapResponse(response: Response, { onMessage, onTooLarge }: Listener): Response {
  if (!response.body) return response;
  const isStream = isEventStream(response);
  let isRefused = false;
  const hear = (text: string): void => {
    isRefused ||= hasTooManyValues(text);
    if (isRefused) onTooLarge(`has ${TOO_MANY_VALUES}`);
    else onMessage(text);
  };
  const events = createParser({ onEvent: ({ data }) => hear(data) });
  const decoder = new TextDecoder();
  let json = "";
  let size = 0;
  const reading = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MAX_MESSAGE_BYTES) return onTooLarge(`is larger than ${MAX_MESSAGE_BYTES / MIB} MiB`);
      const text = decoder.decode(chunk, { stream: true });
      if (isStream) events.feed(text);
      else json += text;
      if (!isRefused) stream.enqueue(chunk);
    },
    flush(stream) {
      if (json) hear(json);
      // Else the SDK would parse what it has been given.
      if (isRefused) stream.error(new Error(`The answer has ${TOO_MANY_VALUES}`));
    },
  });
  return new Response(response.body.pipeThrough(reading), response);
}
