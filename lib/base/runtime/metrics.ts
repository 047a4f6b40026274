import { Histogram, Registry } from "prom-client";
import { shared } from "./shared";

/** What the main thread counts. No label holds a caller's text, so none can grow without bound. */
export const metrics = shared("metrics", () => {
  const registry = new Registry();
  return {
    registry,
    requests: new Histogram({
      name: "holdpoint_http_request_duration_seconds",
      help: "Requests, by route and status.",
      labelNames: ["method", "route", "status"],
      buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10, 60],
      registers: [registry],
    }),
  };
});
