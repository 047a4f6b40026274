import { Agent, request, type IncomingMessage, type ServerResponse } from "node:http";
import { Transform, type Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import pLimit from "p-limit";
import { ApiError } from "@/lib/base/wire/error";
import { REQUEST_ID_HEADER } from "@/lib/http/reply";

/** Proves to a side thread that a request has come through the main thread, and so through its limits. */
export const SECRET_HEADER = "x-holdpoint-thread-secret";

export interface ThreadAddress {
  port: number;
  secret: string;
}

interface Exchange {
  incoming: IncomingMessage;
  /** The request's body. */
  source: Readable;
  outgoing: ServerResponse;
  requestId: string;
}

/** These describe one connection, not the message. */
const PER_HOP = /^(?:connection|keep-alive|expect|upgrade)$/;
const agent = new Agent({ keepAlive: true, maxFreeSockets: 64 });
/** Pieces of bodies in one turn of the event loop, which would otherwise read megabytes from every connection. */
const fewAtATime = pLimit(2);

function endToEnd({ headers }: IncomingMessage): IncomingMessage["headers"] {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !PER_HOP.test(name)));
}

/**
 * Streams a request to a side thread and its reply back. Resolves once the reply has begun, or the client has left.
 * `onBytes` hears of each piece of the body, and refuses the request by throwing.
 */
export function forward(
  { port, secret }: ThreadAddress,
  { incoming, source, outgoing, requestId }: Exchange,
  onBytes: (bytes: number) => void,
): Promise<void> {
  return new Promise((resolve, reject) => {
    if (outgoing.destroyed) return resolve();
    const headers = { ...endToEnd(incoming), [SECRET_HEADER]: secret, [REQUEST_ID_HEADER]: requestId };
    const inner = request({
      agent,
      host: "127.0.0.1",
      port,
      method: incoming.method,
      path: incoming.url,
      headers,
    });
    const stop = (): void => {
      // What is left of the body is dropped as it comes, so that the client gets to read the reply.
      metered.unpipe(inner).resume();
      inner.destroy();
    };
    const metered = new Transform({
      transform(chunk: Uint8Array, _encoding, next): void {
        try {
          if (!inner.destroyed) onBytes(chunk.length);
          this.push(chunk);
        } catch (refusal) {
          reject(refusal as Error);
          stop();
        }
        void fewAtATime(nextTurn).then(() => next());
      },
    });
    source.pipe(metered).pipe(inner);
    outgoing.on("close", () => {
      resolve();
      stop();
    });
    inner.on("error", () => {
      const message = "The server failed before it could answer. Treat the call as refused, and try again.";
      reject(new ApiError(503, "server_unavailable", message, { headers: { "Retry-After": "1" } }));
    });
    inner.on("response", (reply) => {
      outgoing.writeHead(reply.statusCode ?? 500, endToEnd(reply));
      if (!reply.headers["content-length"]) outgoing.flushHeaders();
      reply.on("error", () => outgoing.destroy()).pipe(outgoing);
      resolve();
    });
  });
}
