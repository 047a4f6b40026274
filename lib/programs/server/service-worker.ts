import type { IncomingMessage, ServerResponse } from "node:http";
import { serviceWorker } from "@/generated/service-worker";

/** Browsers fetch the worker's updates from the address that they registered, so it must never move. */
export function isForServiceWorker({ method, url }: IncomingMessage): boolean {
  return url === "/sw.js" && (method === "GET" || method === "HEAD");
}

export function sendServiceWorker(response: ServerResponse): void {
  response
    .writeHead(200, {
      "Content-Type": "text/javascript; charset=utf-8",
      "Cache-Control": "no-cache",
      "Content-Security-Policy": "default-src 'self'",
      "X-Content-Type-Options": "nosniff",
    })
    .end(serviceWorker);
}
