// From sending a decision to the waiting agent having its answer, while 2,000 other agents wait.
import { setTimeout as sleep } from "node:timers/promises";
import { prodWrite } from "../e2e/support/agent";
import type { Database } from "../e2e/support/storage";
import { withGate } from "./gate";
import { residentMib } from "./memory";
import { describeTimes } from "./statistics";

const WAITING = 2000;
const DECISIONS = 600;

export function measure(database: Database): Promise<void> {
  return withGate(database, async (server, workspace) => {
    const agent = await workspace.addAgent();
    const decided = async (id: string): Promise<number> => {
      while ((await agent.poll(id, 25)).state === "pending");
      return performance.now();
    };
    const waiters: { id: string; answered: Promise<number> }[] = [];
    for (let n = 0; n < WAITING + DECISIONS; n++) {
      const id = await agent.hold(prodWrite({ n }));
      waiters.push({ id, answered: decided(id).catch(() => NaN) });
    }

    // Long enough to meet the waiters' own re-checks and renewals.
    const times: number[] = [];
    for (const { id, answered } of waiters.slice(0, DECISIONS)) {
      await sleep(40);
      const sent = performance.now();
      await workspace.admin.approve(id);
      times.push((await answered) - sent);
    }
    console.log(`${describeTimes(times)}; ${Math.round(residentMib(server.pid()))} MiB resident`);
  });
}
