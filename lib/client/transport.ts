import { ProtocolError, RequestError, UnreachableError } from "./errors";
import type { Connection, Fetch } from "./options";
import type { Patience } from "./patience";

const REQUEST_MS = 10_000;
/** A long poll ends at the deadline, and its answer needs a moment to arrive. */
const GRACE_MS = 500;
/** A server that has never answered for this call is not waited for. */
export const FIRST_CONTACT_MS = 2000;

export type Reply = Record<string, unknown>;

export interface Exchange {
  path: string;
  body?: string;
  headers?: Record<string, string>;
  /** How long the server was asked to wait before answering. */
  waitMs?: number;
  /** How long to go on trying a server that fails. Default: until the deadline. */
  retryForMs?: number;
  /** Hear the answer even after an abort, because it may name a hold to withdraw. */
  finish?: boolean;
}

function environment(name: string): string | undefined {
  return (globalThis as { process?: { env?: Record<string, string | undefined> } }).process?.env?.[name];
}

function readReply(text: string): Reply | null {
  try {
    const reply: unknown = JSON.parse(text);
    return typeof reply === "object" && !Array.isArray(reply) ? (reply as Reply | null) : null;
  } catch {
    return null;
  }
}

/** Sends requests that are safe to repeat, and repeats them. Its errors never quote the key or a body. */
export class Transport {
  readonly origin: string;
  readonly #credentials: Record<string, string>;
  readonly #fetch: Fetch;

  constructor(connection: Connection, credentials: (key: string) => Record<string, string>) {
    const url = (connection.url ?? environment("HOLDPOINT_URL"))?.trim() || "http://127.0.0.1:4653";
    const key = (connection.key ?? environment("HOLDPOINT_KEY"))?.trim() ?? "";
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
      throw new RequestError("HOLDPOINT_URL must be an http:// or https:// address.");
    if (!/^[!-~]+$/.test(key))
      throw new RequestError("Set HOLDPOINT_KEY to a key from the console's Connect page.");
    this.origin = new URL(url).origin;
    this.#credentials = credentials(key);
    this.#fetch = connection.fetch ?? ((address, init) => fetch(address, init));
  }

  async send(exchange: Exchange, patience: Patience): Promise<{ reply: Reply; text: string }> {
    const givesUp = Date.now() + (exchange.retryForMs ?? Infinity);
    for (;;) {
      patience.signal?.throwIfAborted();
      const answer = await this.#attempt(exchange, patience);
      if (typeof answer !== "string") return answer;
      if (Date.now() < givesUp) await patience.pause(1000);
      patience.signal?.throwIfAborted();
      if (Date.now() >= givesUp || patience.leftMs === 0) {
        throw new UnreachableError(`Holdpoint at ${this.origin} is unreachable: ${answer}.`);
      }
    }
  }

  /** A string is the cause of a failure that may pass. */
  async #attempt(exchange: Exchange, patience: Patience): Promise<{ reply: Reply; text: string } | string> {
    const { path, body, waitMs = 0 } = exchange;
    const request = new AbortController();
    const abort = (): void => request.abort();
    const timer = setTimeout(abort, Math.min(waitMs + REQUEST_MS, patience.leftMs + GRACE_MS));
    if (!exchange.finish) patience.signal?.addEventListener("abort", abort);
    let status: number;
    let text: string;
    try {
      const headers = { "Content-Type": "application/json", ...this.#credentials, ...exchange.headers };
      const method = body === undefined ? "GET" : "POST";
      const response = await this.#fetch(this.origin + path, {
        method,
        headers,
        body,
        redirect: "manual",
        signal: request.signal,
      });
      status = response.status;
      text = await response.text();
    } catch (error) {
      const { code, cause } = error as { code?: unknown; cause?: { code?: unknown } };
      return request.signal.aborted
        ? "no answer came in time"
        : `the connection failed (${String(cause?.code ?? code ?? "no cause given")})`;
    } finally {
      clearTimeout(timer);
      patience.signal?.removeEventListener("abort", abort);
    }

    const reply = readReply(text);
    const message = ((reply?.error ?? reply) as Reply | null)?.message;
    if (status >= 500 || status === 429 || status === 408) {
      return `it answered ${status}${typeof message === "string" ? ` (${message})` : ""}`;
    }
    if (status >= 400 && typeof message === "string") throw new RequestError(message, status);
    if (reply && status >= 200 && status < 300) return { reply, text };
    throw new ProtocolError(
      `${this.origin} answered ${status}, and not as Holdpoint does. Check HOLDPOINT_URL.`,
    );
  }
}

export function textOf(reply: Reply, field: string): string | null {
  const value = reply[field];
  return typeof value === "string" ? value : null;
}
