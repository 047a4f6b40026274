// From sending a call that is held to a mail server having its mail, and what a burst of holds makes.
import { setTimeout as sleep } from "node:timers/promises";
import { prodWrite } from "../e2e/support/agent";
import { startMailServer } from "../e2e/support/mail-server";
import { signIn } from "../e2e/support/member";
import type { Database } from "../e2e/support/storage";
import { until } from "../e2e/support/wait";
import { addWorkspace, HOLD_PROD_WRITES } from "../e2e/support/workspace";
import { withGate } from "./gate";
import { describeTimes } from "./statistics";

const FIRST_HOLDS = 30;
const MEMBERS = 20;
const BURST = 100;
const BURST_MS = 60_000;

export async function measure(database: Database): Promise<void> {
  const mail = await startMailServer();
  const run: Parameters<typeof withGate>[1] = async (server, team) => {
    // A workspace for each, since a member's second hold waits for their pause.
    const owner = { email: team.email, cookie: await signIn(server.url, team.email) };
    const times: number[] = [];
    for (let n = 0; n < FIRST_HOLDS; n++) {
      const workspace = await addWorkspace(server, owner);
      await workspace.addRule(HOLD_PROD_WRITES);
      const agent = await workspace.addAgent();
      const sent = performance.now();
      times.push((await mail.mailTo(owner.email, await agent.hold())).at - sent);
    }
    console.log(`Hold to mail: ${describeTimes(times)}`);

    for (let n = 1; n < MEMBERS; n++) await team.admit("developer");
    const isIdle = async (): Promise<boolean> =>
      (await team.admin.list("firewall/deliveries")).every(({ status }) => status !== "pending");
    await until("the invitations", isIdle);
    const agent = await team.addAgent();
    mail.mails.length = 0;
    const start = performance.now();
    for (let n = 0; n < BURST; n++) {
      await agent.hold(prodWrite({ n }));
      await sleep(Math.max(0, start + ((n + 1) * BURST_MS) / BURST - performance.now()));
    }
    await until("the last messages", isIdle, 2 * BURST_MS);
    const lastOfFirst = (mail.mails[MEMBERS - 1]?.at ?? NaN) - start;
    console.log(
      `${BURST} holds in a minute, ${MEMBERS} members: all had their first mail in ${lastOfFirst.toFixed(0)} ms`,
    );
    console.log(
      `${mail.mails.length / MEMBERS} mails each: ${mail
        .to(owner.email)
        .map(({ subject }) => subject)
        .join("; ")}`,
    );
  };
  await withGate(database, run, mail.env).finally(mail.stop);
}
