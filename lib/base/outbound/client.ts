import { Agent, fetch, type RequestInit as UndiciInit } from "undici";
import type { Cidr } from "@/lib/base/addresses/allow-list";
import { createConnector } from "./connector";

export interface Outbound {
  /** Returns a redirect as it is. Has no deadline of its own: pass a `signal`. */
  fetch(url: string | URL, init?: RequestInit): Promise<Response>;
  /** Also ends the requests still under way. */
  close(): Promise<void>;
}

const CAUSES: Record<string, string> = {
  ECONNREFUSED: "the connection was refused",
  ECONNRESET: "the connection was reset",
  UND_ERR_SOCKET: "the connection closed before the answer was complete",
  ENOTFOUND: "the host name was not found",
  EAI_AGAIN: "the host name could not be looked up",
  EHOSTUNREACH: "the host is unreachable",
  ENETUNREACH: "the network is unreachable",
  ETIMEDOUT: "the connection timed out",
  UND_ERR_CONNECT_TIMEOUT: "the connection timed out",
  ERR_SSL_WRONG_VERSION_NUMBER: "the server does not speak TLS on that port",
  TimeoutError: "no answer came in time",
  AbortError: "the request was cancelled",
};

export function createOutbound(allow: Cidr[]): Outbound {
  const dispatcher = new Agent({ connect: createConnector(allow), headersTimeout: 0, bodyTimeout: 0 });
  return {
    async fetch(url, init) {
      const target = new URL(url);
      if (!/^https?:$/.test(target.protocol)) throw new Error("the URL must start with https:// or http://");
      // Left to fetch, this error would quote the password.
      if (target.username || target.password)
        throw new Error("the URL must not hold a user name or password");
      const response = await fetch(target, { ...(init as UndiciInit), redirect: "manual", dispatcher });
      return response as unknown as Response;
    },
    close: () => dispatcher.destroy(),
  };
}

/** A short cause for people, in place of fetch's "fetch failed". */
export function describeFailure(error: unknown): string {
  if (typeof error !== "object" || error === null) return "the request failed";
  const { cause, code, name, message } = error as NodeJS.ErrnoException;
  const known = CAUSES[code ?? ""] ?? CAUSES[name];
  if (known) return known;
  if (cause) return describeFailure(cause);
  return message?.split("\n", 1)[0]?.slice(0, 200) || "the request failed";
}
