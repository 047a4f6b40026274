// The requests behind the queue, events and audit pages, at a million events and at a tenth of that.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Database } from "../e2e/support/storage";
import { until } from "../e2e/support/wait";
import { withGate } from "./gate";
import { residentMib } from "./memory";
import { percentile } from "./statistics";

const daysAgo = (days: number): string => new Date(Date.now() - days * 86_400_000).toISOString();
const events = (filter: string): string[] => [`firewall/events?${filter}`, `firewall/events/chart?${filter}`];

const PAGES: Record<string, string[]> = {
  queue: ["/api/workspace", "firewall/approvals", "firewall/grants"],
  "queue, approved": ["firewall/approvals?state=approved"],
  "queue, all states": ["firewall/approvals?state=all"],
  "queue, waiting for me": ["firewall/approvals?waiting_for_me=true"],
  "queue, text search": ["firewall/approvals?state=approved&q=run-77"],
  events: events(""),
  "events, rare verdict": events("verdict=deny"),
  "events, held or denied": events("verdict=deny,pending_approval"),
  "events, rare tool": events("tool_name=rare.tool"),
  "events, one run": events("agent_run_id=run-77"),
  "events, one conversation": events("conversation_id=conversation-7"),
  "events, one key": events("key_id=1"),
  "events, a past day": events(`since=${daysAgo(21)}&until=${daysAgo(20)}`),
  audit: ["audit", "audit/status"],
  "audit, one action": ["audit?action=key_create"],
  "audit, text search": ["audit?actor=nobody"],
};

async function timePages(database: Database, size: number): Promise<number[]> {
  const medians: number[] = [];
  await withGate(database, async (server, workspace) => {
    for (let n = 0; n < 3; n++) await workspace.addAgent();
    await server.kill();
    const seed = [
      "--import",
      "tsx",
      join(import.meta.dirname, "seed.ts"),
      String(workspace.id),
      String(size),
    ];
    await promisify(execFile)(process.execPath, seed, { env: { ...process.env, ...server.env } });
    await server.restart();
    const isChecked = async (): Promise<boolean> => (await workspace.admin.get("audit/status")).intact;
    await until("the first full check of the audit log", isChecked, 600_000);

    for (let pass = 0; pass < 2; pass++) {
      medians.length = 0;
      for (const paths of Object.values(PAGES)) {
        const times: number[] = [];
        for (let round = 0; round < 15; round++) {
          const started = performance.now();
          await Promise.all(paths.map(workspace.admin.get));
          times.push(performance.now() - started);
        }
        medians.push(percentile(times, 50));
      }
    }
    console.log(`${size.toLocaleString("en")} events: ${Math.round(residentMib(server.pid()))} MiB resident`);
  });
  return medians;
}

export async function measure(database: Database): Promise<void> {
  const [small, large] = [await timePages(database, 100_000), await timePages(database, 1_000_000)];
  Object.keys(PAGES).forEach((name, at) => {
    const [before = NaN, after = NaN] = [small[at], large[at]];
    console.log(
      `${name.padEnd(26)}${before.toFixed(1).padStart(7)} ms ${after.toFixed(1).padStart(7)} ms  ${(after / before).toFixed(1)}×`,
    );
  });
}
