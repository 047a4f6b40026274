import { createParser } from "eventsource-parser";
import { MIB } from "@/lib/http/body";

export const MAX_MESSAGE_BYTES = 32 * MIB;

export interface Listener {
  /** Gets each message as it was written, before the SDK reads it. */
  onMessage: (text: string) => void;
  onTooLarge: () => void;
}

export function isEventStream({ headers }: Response): boolean {
  return /^text\/event-stream/i.test(headers.get("content-type") ?? "");
}

/** The same response, of JSON or of events, read along the way and cut off at the size limit. */
export function tapResponse(response: Response, { onMessage, onTooLarge }: Listener): Response {
  if (!response.body) return response;
  const isStream = isEventStream(response);
  const events = createParser({ onEvent: ({ data }) => onMessage(data) });
  const decoder = new TextDecoder();
  let json = "";
  let size = 0;
  const reading = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MAX_MESSAGE_BYTES) return onTooLarge();
      const text = decoder.decode(chunk, { stream: true });
      if (isStream) events.feed(text);
      else json += text;
      stream.enqueue(chunk);
    },
    flush: () => void (json && onMessage(json)),
  });
  return new Response(response.body.pipeThrough(reading), response);
}
