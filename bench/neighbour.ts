// The slowest call of an agent in another workspace, while one workspace strains the server. Its heap is 512 MiB.
import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { Database } from "../e2e/support/storage";
import { createWorkspace } from "../e2e/support/workspace";
import { withGate } from "./gate";
import { residentMib } from "./memory";
import { percentile } from "./statistics";
import { strains, type Strain } from "./strains";

const ONLY = process.env.BENCH_ONLY ?? "";
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);

export function measure(database: Database): Promise<void> {
  const env = { NODE_OPTIONS: "--max-old-space-size=512" };
  return withGate(
    database,
    async (server, workspace) => {
      const { headers, base } = await workspace.addAgent();
      const body = JSON.stringify({ tool_name: "db.write", arguments: { connection: "staging" } });
      const call = { url: `${base}evaluate`, init: { method: "POST", headers, body } };
      const all = (await strains(server, await createWorkspace(server), database)).filter(
        ({ name }, at) => at === 0 || name.includes(ONLY),
      );
      const neighbour = fork(join(import.meta.dirname, "neighbour-agent.mjs"), { execArgv: [] });

      async function during({ name, prepare, run, locksAll }: Strain): Promise<{ ms: number; got: string }> {
        await prepare?.();
        neighbour.send(locksAll ? { url: `${server.url}/healthz` } : call);
        const got = await run();
        neighbour.send("stop");
        const [{ slowest, failed }] = await once(neighbour, "message");
        if (failed > 0) throw new Error(`${name}: ${failed} of the neighbour's calls failed`);
        return { ms: slowest, got };
      }

      const results = new Map(all.map((strain) => [strain, [] as { ms: number; got: string }[]]));
      let peak = 0;
      const sampler = setInterval(() => (peak = Math.max(peak, residentMib(server.pid()))), 100);
      try {
        await during(all[0] as Strain);
        for (let round = 0; round < ROUNDS; round++)
          for (const [strain, runs] of results) runs.push(await during(strain));
      } finally {
        clearInterval(sampler);
        neighbour.kill();
      }
      for (const [{ name }, runs] of results) {
        const times = runs.map(({ ms }) => Math.round(ms));
        const median = `${percentile(times, 50)} ms`.padStart(8);
        console.log(`${name.padEnd(44)}${median}  (${times.join(" ")})  ${runs.at(-1)?.got}`);
      }
      console.log(`Peak resident MiB: ${Math.round(peak)}`);
    },
    env,
  );
}
