// Allowed calls a second beside 10,000 pending holds with escalations, as a share of the rate without them in the same round.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { SMTPServer } from "smtp-server";
import { prodWrite } from "../e2e/support/agent";
import { startReceiver } from "../e2e/support/receiver";
import type { Server } from "../e2e/support/server";
import { sql, sqlTime, type Database } from "../e2e/support/storage";
import { freePort, until } from "../e2e/support/wait";
import { HOLD_PROD_WRITES, type Workspace } from "../e2e/support/workspace";
import { ageHolds } from "../e2e/support/age-holds";
import { withGate } from "./gate";
import { percentile } from "./statistics";
import { wrk } from "./wrk";

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 7);
const HOLDS = 10_000;
const KEYS = 32;
const HOUR = 3600;
const SETTLE_MS = 1500;
const WITHOUT = "no pending holds";
const ESCALATED = "firewall.approval.escalated";

const CALL = JSON.stringify({ tool_name: "db.write", arguments: { connection: "staging", row: "row %d" } });
const RULE = {
  ...HOLD_PROD_WRITES,
  tool_name_glob: "payments.refund",
  timeout_seconds: 24 * HOUR,
  reviewer_groups: ["finance"],
  escalation: [
    { after_seconds: HOUR, group: "leads" },
    { after_seconds: 4 * HOUR, group: "directors" },
  ],
};

/** Gives the agents' keys. Each hold is then past the time of its first step, which `nextStepAt` alone keeps back. */
async function makeHolds({ env }: Server, workspace: Workspace): Promise<string> {
  for (const name of ["finance", "leads", "directors"]) {
    const members = [await workspace.addMember("reviewer"), await workspace.addMember("reviewer")];
    await workspace.admin.post("groups", { name, members: members.map(({ email }) => email) });
  }
  await workspace.addRule(RULE);
  const agents = await Promise.all(Array.from({ length: KEYS }, () => workspace.addAgent()));
  await pLimit(KEYS).map(Array.from({ length: HOLDS }).keys(), (n) =>
    agents[n % KEYS]?.hold(prodWrite({ n }, { tool_name: RULE.tool_name_glob })),
  );
  await ageHolds(env, 2 * HOUR, { columns: ["createdAt"] });
  return agents.map(({ key }) => key).join();
}

async function compare(server: Server, workspace: Workspace, mails: () => number): Promise<void> {
  const keys = await makeHolds(server, workspace);
  const receiver = await startReceiver(server);
  const count = async (rows: string): Promise<number> =>
    Number((await sql(server.env, `SELECT COUNT(*) AS n FROM ${rows}`))[0].n);
  const escalated = (): Promise<number> => count(`"Approval" WHERE "escalatedSeconds" > 0`);
  // The same rows are ended, waiting or due by turns, so that the database is as full for each.
  const reset = async (state: string, dueInMs: number, events: string[] = []): Promise<void> => {
    await sql(server.env, `UPDATE "Approval" SET "state" = 'expired'`);
    const unsent = `"OutboxMessage" WHERE "destination" = 'webhook' AND "status" = 'pending'`;
    await until("the last scene's messages to go", async () => (await count(unsent)) === 0);
    await workspace.notify(receiver, { approval_webhook_events: ["firewall.approval.rejected", ...events] });
    const time = sqlTime(server.env, new Date(Date.now() + dueInMs));
    const settled = sleep(SETTLE_MS);
    await sql(
      server.env,
      `UPDATE "Approval" SET "state" = '${state}', "nextStepAt" = ${time}, "escalatedSeconds" = 0, "stepsJson" = NULL`,
    );
    await settled;
  };
  const scenes: Record<string, () => Promise<void>> = {
    [WITHOUT]: () => reset("expired", HOUR * 1000),
    waiting: () => reset("pending", HOUR * 1000),
    "falling due, email": () => reset("pending", SETTLE_MS),
    "falling due, email and webhook": () => reset("pending", SETTLE_MS, [ESCALATED]),
  };
  const load = (): ReturnType<typeof wrk> => wrk(server.url, keys, CALL, "/api/v1/firewall/evaluate");
  try {
    await load();
    const results = new Map(
      Object.keys(scenes).map((name) => [name, [] as { rate: number; steps: number }[]]),
    );
    for (let round = 0; round < ROUNDS; round++) {
      // The database grows with every call, which would favour whichever scene always came first.
      const order = round % 2 ? Object.entries(scenes).reverse() : Object.entries(scenes);
      for (const [name, prepare] of order) {
        await prepare();
        const before = await escalated();
        const { rate, count: calls } = await load();
        results.get(name)?.push({ rate, steps: (((await escalated()) - before) * rate) / calls });
      }
    }
    for (const [name, own] of results) {
      const shares = own.map(
        ({ rate }, round) => (100 * rate) / (results.get(WITHOUT)?.[round]?.rate ?? NaN),
      );
      const median = (values: number[]): string => percentile(values, 50).toFixed(0);
      const spread = `${Math.min(...shares).toFixed(0)} to ${Math.max(...shares).toFixed(0)}`;
      const rate = median(own.map((each) => each.rate)).padStart(6);
      const steps = median(own.map((each) => each.steps));
      console.log(`${name.padEnd(32)}${rate}/s  ${median(shares)}% (${spread}), ${steps} steps/s`);
    }

    await reset("pending", SETTLE_MS, [ESCALATED]);
    const [before, start] = [await escalated(), performance.now()];
    await sleep(4000);
    const pace = ((await escalated()) - before) / ((performance.now() - start) / 1000);
    console.log(`With no calls to answer: ${pace.toFixed(0)} steps/s`);
    await until("a mail and a webhook", () => mails() > 0 && receiver.messages.length > 0);
    console.log(`Sent in all: ${mails()} mails, ${receiver.messages.length} webhooks`);
  } finally {
    await receiver.stop();
  }
}

export async function measure(database: Database): Promise<void> {
  let mails = 0;
  const smtp = new SMTPServer({
    authOptional: true,
    disabledCommands: ["STARTTLS"],
    onData: (stream, _session, done) => stream.resume().on("end", () => done(void mails++)),
  });
  const port = await freePort();
  await once(smtp.listen(port, "127.0.0.1"), "listening");
  const env = {
    HOLDPOINT_SMTP_URL: `smtp://127.0.0.1:${port}`,
    HOLDPOINT_MAIL_FROM: "holdpoint@example.com",
  };
  try {
    await withGate(database, (server, workspace) => compare(server, workspace, () => mails), env);
  } finally {
    smtp.close();
  }
}
