import type { IncomingMessage, ServerResponse } from "node:http";
import { config } from "@/lib/base/runtime/config";
import { log } from "@/lib/base/runtime/log";
import { metrics } from "@/lib/base/runtime/metrics";
import { CLIENT_ADDRESS_HEADER } from "@/lib/features/access/check-password";
import { newRequestId } from "@/lib/http/reply";

const ROUTINE = /^\/(?:healthz|readyz|metrics|_next\/)/;
/** As nginx logs a request whose client left before the answer. */
const CLIENT_LEFT = 499;

/** Gives a request its id, and logs and counts it when it ends. The query is left out: it can hold a sign-in code. */
export function observe(request: IncomingMessage, response: ServerResponse, route: string): string {
  const started = performance.now();
  const requestId = newRequestId();
  const { method = "", url = "" } = request;
  response.on("close", () => {
    const ms = performance.now() - started;
    const status = response.headersSent ? response.statusCode : CLIENT_LEFT;
    const path = url.slice(0, 200).split("?", 1)[0];
    const address = request.headers[CLIENT_ADDRESS_HEADER];
    const level = status < 400 && ROUTINE.test(url) ? "debug" : "info";
    log()[level]({ request_id: requestId, method, path, status, ms: Math.round(ms), address }, "request");
    if (config().metricsToken) metrics.requests.observe({ method, route, status }, ms / 1000);
  });
  return requestId;
}
