import { Agent, fetch, type RequestInit as UndiciInit } from "undici";
import type { Cidr } from "@/lib/base/addresses/allow-list";
import type { ProxyConfig } from "@/lib/base/runtime/config";
import { createConnector } from "./connector";

export interface Outbound {
  /** Returns a redirect as it is. Has no deadline of its own: pass a `signal`. */
  fetch(url: string | URL, init?: RequestInit): Promise<Response>;
  /** Also ends the requests still under way. */
  close(): Promise<void>;
}

export function createOutbound(allow: Cidr[], proxy: ProxyConfig): Outbound {
  const dispatcher = new Agent({ connect: createConnector(allow, proxy), headersTimeout: 0, bodyTimeout: 0 });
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
