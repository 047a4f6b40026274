import { scrape } from "@/lib/http/metrics";
import { withoutCredential } from "@/lib/http/route";

export const GET = withoutCredential(
  {
    summary: "Prometheus metrics, for the bearer of HOLDPOINT_METRICS_TOKEN",
    thread: "main",
    reply: { description: "The metrics, in Prometheus's text format.", content: { "text/plain": null } },
  },
  ({ request }) => scrape(request),
);
