// From sending a call that will be held to its card being painted in Chromium.
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { prodWrite } from "../e2e/support/agent";
import { signIn } from "../e2e/support/member";
import { LAUNCH_OPTIONS } from "../e2e/support/chromium";
import { withGate } from "./gate";
import { describeTimes } from "./statistics";

const HOLDS = 40;

export function measure(): Promise<void> {
  return withGate("sqlite", async ({ url }, workspace) => {
    const agent = await workspace.addAgent();
    const browser = await chromium.launch(LAUNCH_OPTIONS);
    try {
      const page = await browser.newPage();
      const [name = "", value = ""] = (await signIn(url, workspace.email)).split("=");
      await page.context().addCookies([{ url, name, value }]);
      await page.goto(url);
      await page.getByText("Send a test call").waitFor();

      const times: number[] = [];
      for (let n = 0; n < HOLDS; n++) {
        const painted = page.evaluate<number>(`new Promise(function look(done) {
          const isThere = document.querySelectorAll("[data-approval]").length > ${n};
          requestAnimationFrame(() => (isThere ? done(Date.now()) : look(done)));
        })`);
        await sleep(500);
        const sent = Date.now();
        await agent.hold(prodWrite({ n }));
        times.push((await painted) - sent);
      }
      console.log(describeTimes(times));
    } finally {
      await browser.close();
    }
  });
}
