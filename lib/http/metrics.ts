import { collectDefaultMetrics, Counter, Gauge } from "prom-client";
import { safeEqual } from "@/lib/base/crypto/signatures";
import { config } from "@/lib/base/runtime/config";
import { metrics } from "@/lib/base/runtime/metrics";
import { shared } from "@/lib/base/runtime/shared";
import { ApiError } from "@/lib/base/wire/error";
import { db, now } from "@/lib/db/client";
import { isDatabaseFailure } from "@/lib/db/failure";
import { VERDICTS } from "@/lib/engine/types";
import { DESTINATIONS } from "@/lib/features/outbox/kinds";
import { verdictCount } from "@/lib/gate/verdict-counts";
import { bearerOf } from "./headers";

const { registry } = metrics;

/** Made at the first scrape, so that a server nobody scrapes does not watch itself. */
const gauges = (): Record<"up" | "pending" | "oldest" | "outbox", Gauge> =>
  shared("gauges", () => {
    collectDefaultMetrics({ register: registry });
    new Counter({
      name: "holdpoint_verdicts_total",
      help: "Calls that the gate has judged, by verdict.",
      labelNames: ["verdict"],
      registers: [registry],
      collect() {
        this.reset();
        for (const verdict of VERDICTS) this.inc({ verdict }, verdictCount(verdict));
      },
    });
    const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
      new Gauge({ name: `holdpoint_${name}`, help, labelNames, registers: [registry] });
    return {
      up: gauge("database_up", "1 if the database answered this scrape."),
      pending: gauge("approvals_pending", "Holds that wait for a decision.", "workspace"),
      oldest: gauge("oldest_pending_seconds", "How long the oldest hold has waited.", "workspace"),
      outbox: gauge("outbox_waiting", "Messages not yet delivered or given up.", "workspace", "destination"),
    };
  });

async function readDatabase(): Promise<void> {
  const { up, pending, oldest, outbox } = gauges();
  const at = now();
  const workspaces = await db().workspace.findMany({ select: { id: true } });
  const holds = await db().approval.groupBy({
    by: ["workspaceId"],
    where: { state: "pending", expiresAt: { gt: at } },
    _count: true,
    _min: { createdAt: true },
  });
  const byWorkspace = new Map(holds.map((group) => [group.workspaceId, group]));
  for (const { id: workspace } of workspaces) {
    const group = byWorkspace.get(workspace);
    pending.set({ workspace }, group?._count ?? 0);
    oldest.set({ workspace }, (at.getTime() - (group?._min.createdAt ?? at).getTime()) / 1000);
    for (const destination of DESTINATIONS) {
      const where = { workspaceId: workspace, destination, nextAttemptAt: { gt: new Date(0) } };
      outbox.set({ workspace, destination }, await db().outboxMessage.count({ where }));
    }
  }
  up.set(1);
}

export async function scrape(request: Request): Promise<Response> {
  const { metricsToken } = config();
  if (!metricsToken)
    throw new ApiError(404, "metrics_off", "Metrics are off. Set HOLDPOINT_METRICS_TOKEN to turn them on.");
  if (!safeEqual(bearerOf(request) ?? "", metricsToken))
    throw new ApiError(401, "invalid_token", "Send HOLDPOINT_METRICS_TOKEN as a bearer token.");
  await readDatabase().catch((error: unknown) => {
    if (!isDatabaseFailure(error)) throw error;
    for (const gauge of Object.values(gauges())) gauge.reset();
  });
  const headers = { "Content-Type": registry.contentType, "Cache-Control": "no-store" };
  return new Response(await registry.metrics(), { headers });
}
