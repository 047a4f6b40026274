// The Audit page, an export and its verification, at a million entries and at a tenth of that.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createWriteStream } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { spawnCli } from "../e2e/support/cli";
import type { Database } from "../e2e/support/storage";
import { withGate } from "./gate";
import { residentMib } from "./memory";
import { percentile } from "./statistics";

async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** How long the work took, and the most memory that the process held meanwhile. */
async function watched(pid: number, work: () => Promise<unknown>): Promise<string> {
  let peak = 0;
  const sampler = setInterval(() => (peak = Math.max(peak, residentMib(pid) || 0)), 50);
  const elapsed = await timed(work).finally(() => clearInterval(sampler));
  return `${(elapsed / 1000).toFixed(1)} s, peak ${Math.round(peak)} MiB`;
}

async function measureAt(database: Database, size: number): Promise<void> {
  await withGate(database, async (server, { id, admin }) => {
    await server.kill();
    const seed = ["--import", "tsx", join(import.meta.dirname, "seed-audit.ts"), String(id), String(size)];
    await promisify(execFile)(process.execPath, seed, { env: { ...process.env, ...server.env } });
    await server.restart();
    console.log(`${size.toLocaleString("en")} entries`);

    const view = (): Promise<unknown> => Promise.all(["audit", "audit/status"].map(admin.get));
    const report = async (name: string, isLast: (round: number) => Promise<boolean>): Promise<void> => {
      const times: number[] = [];
      do times.push(await timed(view));
      while (!(await isLast(times.length)));
      console.log(`  ${name}: median ${percentile(times, 50).toFixed(1)} ms`);
    };
    const isChecked = async (): Promise<boolean> => {
      await sleep(500);
      return (await admin.get("audit/status")).intact !== null;
    };
    const full = await watched(server.pid(), () => report("page, during a full check", isChecked));
    console.log(`  full check: ${full}`);
    await report("page, afterwards", (round) => Promise.resolve(round === 30));

    const { public_key: key } = await admin.get("audit/key");
    for (const format of ["jsonl", "csv"]) {
      const file = join(server.dataDir, `export.${format}`);
      const download = await watched(server.pid(), async () => {
        const url = `${server.url}/api/workspace/audit/export?format=${format}`;
        const { body } = await fetch(url, { headers: admin.headers });
        await pipeline(body as AsyncIterable<Uint8Array>, createWriteStream(file));
      });
      console.log(`  export ${format} (${Math.round((await stat(file)).size / 2 ** 20)} MiB): ${download}`);
      const child = spawnCli(["audit", "verify", file, "--public-key", key], {});
      const verification = await watched(child.pid as number, () => once(child, "exit"));
      if (child.exitCode !== 0) throw new Error(`The ${format} export did not verify.`);
      console.log(`  verify ${format}: ${verification}`);
    }
  });
}

export async function measure(database: Database): Promise<void> {
  for (const size of [100_000, 1_000_000]) await measureAt(database, size);
}
