// Requests a second over 32 connections, as a share of a bare echo's in the same run, and memory meanwhile.
import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { prodWrite } from "../e2e/support/agent";
import { signIn } from "../e2e/support/member";
import { sql, type Database } from "../e2e/support/storage";
import { withGate } from "./gate";
import { residentMib } from "./memory";
import { percentile } from "./statistics";
import { wrk } from "./wrk";

const ROUNDS = 5;
/** A key may have 10,000 pending holds. */
const KEYS = 32;
const EVALUATE = "/api/v1/firewall/evaluate";

const call = (connection: string): string =>
  JSON.stringify({
    tool_name: "db.write",
    arguments: { connection, sql: "UPDATE plans SET price = 10 WHERE id = %d" },
    conversation_id: "c1",
    agent_run_id: "r1",
  });

export function measure(database: Database): Promise<void> {
  return withGate(database, async (server, workspace) => {
    const agents = await Promise.all(Array.from({ length: KEYS }, () => workspace.addAgent()));
    const keys = agents.map(({ key }) => key).join();
    const held = await Promise.all(
      agents.flatMap((agent) => Array.from({ length: 8 }, (_, n) => agent.hold(prodWrite({ n })))),
    );
    // With the console loaded, as it is in real use.
    await signIn(server.url, workspace.email);
    await fetch(server.url);

    const echo = fork(join(import.meta.dirname, "echo.mjs"), { execArgv: [] });
    const [echoPort] = await once(echo, "message");
    const loads = {
      echo: () => wrk(`http://127.0.0.1:${echoPort}`, keys, call("staging"), EVALUATE),
      "evaluate, allowed": () => wrk(server.url, keys, call("staging"), EVALUATE),
      "evaluate, new hold": () => wrk(server.url, keys, call("prod"), EVALUATE),
      poll: () => wrk(server.url, keys, "", held.map((id) => `/api/v1/firewall/approvals/${id}`).join()),
    };
    const runs: { name: string; rate: number; count: number; share: number }[] = [];
    const peaks: number[] = [];
    const sampler = setInterval(() => peaks.push(Math.max(peaks.pop() ?? 0, residentMib(server.pid()))), 200);
    try {
      for (let round = 0; round < ROUNDS; round++) {
        let echoRate = 0;
        peaks.push(0);
        for (const [name, load] of Object.entries(loads)) {
          const result = await load();
          echoRate ||= result.rate;
          runs.push({ name, ...result, share: (100 * result.rate) / echoRate });
        }
      }
    } finally {
      clearInterval(sampler);
      echo.kill();
    }

    for (const name of Object.keys(loads)) {
      const own = runs.filter((run) => run.name === name);
      const [rates, shares] = [own.map(({ rate }) => rate), own.map(({ share }) => share)];
      const spread = `${Math.min(...shares).toFixed(1)} to ${Math.max(...shares).toFixed(1)}`;
      console.log(
        `${name.padEnd(20)}${percentile(rates, 50).toFixed(0).padStart(6)}/s  ${percentile(shares, 50).toFixed(1)}% (${spread})`,
      );
    }
    console.log(`Peak resident MiB in each round: ${peaks.map(Math.round).join(" ")}`);

    for (const [name, stored] of [
      ["evaluate, allowed", `"Event" WHERE "verdict" = 'allow'`],
      ["evaluate, new hold", '"Approval"'],
    ]) {
      const answered = runs.filter((run) => run.name === name).reduce((sum, { count }) => sum + count, 0);
      const [{ count }] = await sql(server.env, `SELECT COUNT(*) AS count FROM ${stored}`);
      if (Number(count) < answered)
        throw new Error(`${name}: ${answered} were answered, but only ${count} are stored`);
    }
  });
}
