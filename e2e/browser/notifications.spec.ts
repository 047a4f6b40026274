import type { Page } from "@playwright/test";
import { prodWrite } from "../support/agent";
import { button, expect, navLink, test, useSharedServer } from "./fixtures";

useSharedServer();

/** No test can see the desktop, so the browser's own class is made to keep what it shows. */
test.beforeEach(({ context }) =>
  context.addInitScript(() => {
    // Without Web Push, which push.spec.ts tests, the console notifies from an open tab.
    delete window.PushManager;
    window.shown = [];
    window.asked = 0;
    window.Notification = class extends Notification {
      constructor(title, options) {
        super(title, options);
        window.shown.push(this);
      }
      static async requestPermission() {
        window.asked += 1;
        return (localStorage.answer = await super.requestPermission());
      }
      // Chromium's headless shell always says "denied" here, whatever it answered.
      static get permission() {
        return localStorage.answer ?? "default";
      }
    };
  }),
);

const shown = (page: Page) =>
  page.evaluate(() => window.shown.map(({ title, body }) => `${title} | ${body}`));
const clickLast = (page: Page) => page.evaluate(() => window.shown.at(-1).dispatchEvent(new Event("click")));
const watching = (page: Page) => page.waitForResponse(/waiting_for_me/);

async function openDialog(page: Page) {
  await button(page, "Account").click();
  await page.getByRole("menuitem", { name: "Notifications" }).click();
}

async function turn(page: Page, to: "on" | "off") {
  await openDialog(page);
  await button(page, `Turn ${to}`).click();
  await expect(page.getByRole("dialog")).toContainText(
    to === "on" ? "On while a tab is open" : "Off for this",
  );
  await button(page, "Close").click();
}

test("only a later hold that waits for me notifies, a burst is summed up, and quiet hours wait", async ({
  page,
  context,
  workspace,
  agent,
}) => {
  await context.grantPermissions(["notifications"]);
  await page.clock.install();
  await workspace.addRule({
    tool_name_glob: "theirs",
    verdict: "pending_approval",
    reviewers: ["other@example.com"],
  });
  const holdMany = (batch: string) =>
    Promise.all(Array.from({ length: 55 }, (_, n) => agent.hold(prodWrite({ batch, n }))));
  await holdMany("before");
  await page.goto("/settings");
  await expect(navLink(page, "Approvals")).toContainText("55");
  expect(await page.evaluate(() => window.asked)).toBe(0);
  await Promise.all([watching(page), turn(page, "on")]);

  await agent.hold({ tool_name: "theirs" });
  const id = await agent.hold(prodWrite({ sql: "DROP TABLE plans" }));
  await expect
    .poll(() => shown(page))
    .toEqual([
      expect.stringContaining("Notifications are on"),
      "Approval needed: db.write | Acme · hold prod db writes · key deploy-bot",
    ]);
  await context.setOffline(true);
  await holdMany("after");
  await context.setOffline(false);
  await clickLast(page);
  await expect(page).toHaveURL(`/approvals/${id}`);

  await page.clock.fastForward(10_000);
  await expect
    .poll(async () => (await shown(page)).slice(2))
    .toEqual(["50+ new holds wait for you | Acme · db.write"]);
  await clickLast(page);
  await expect(page.getByLabel("Waiting for me")).toBeChecked();

  const hour = (from: number) => new Date(Date.now() + from * 3_600_000).toISOString().slice(11, 16);
  await workspace.admin.put("notifications", {
    quiet_hours: { from: hour(-1), until: hour(1), time_zone: "UTC" },
  });
  await page.clock.fastForward(10_000);
  await Promise.all([
    page.waitForResponse(/workspace\/notifications/),
    agent.hold(prodWrite({ quiet: true })),
  ]);
  await expect(navLink(page, "Approvals")).toContainText("113");
  expect(await shown(page)).toHaveLength(3);
  await workspace.admin.put("notifications", { quiet_hours: null });
  await expect
    .poll(() => page.clock.fastForward(60_000).then(async () => (await shown(page)).slice(3)))
    .toEqual([expect.stringContaining("Approval needed")]);
});

test("one tab notifies, the next takes over, and turning off stops it", async ({ page, context, agent }) => {
  await context.grantPermissions(["notifications"]);
  await page.goto("/settings");
  await Promise.all([watching(page), turn(page, "on")]);
  const [second, third] = [await context.newPage(), await context.newPage()];
  for (const tab of [second, third]) {
    await tab.goto("/settings");
    await expect(navLink(tab, "Approvals")).toContainText("0");
  }

  await agent.hold(prodWrite({ n: 1 }));
  await expect.poll(() => shown(page)).toHaveLength(2);
  await Promise.all([watching(second), page.close()]);
  await agent.hold(prodWrite({ n: 2 }));
  await expect.poll(() => shown(second)).toEqual([expect.stringContaining("Approval needed")]);

  await turn(third, "off");
  await expect.poll(() => third.evaluate(() => navigator.locks.query())).toEqual({ held: [], pending: [] });
  await agent.hold(prodWrite({ n: 3 }));
  await expect(navLink(third, "Approvals")).toContainText("3");
  expect([(await shown(second)).length, await shown(third)]).toEqual([1, []]);
});

test("a browser that blocks or lacks notifications is explained", async ({
  page,
  context,
  workspace: _signedIn,
}) => {
  await context.grantPermissions([]);
  await page.goto("/settings");
  await openDialog(page);
  await button(page, "Turn on").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Notifications are blocked");

  for (const [change, help] of [
    [() => delete window.Notification, "This browser cannot show notifications"],
    [() => (navigator.standalone = false), "Add to Home Screen"],
    [() => Object.defineProperty(window, "isSecureContext", { value: false }), "only over HTTPS"],
  ]) {
    await button(page, "Close").click();
    await page.evaluate(change);
    await openDialog(page);
    await expect(page.getByRole("dialog")).toContainText(help);
    await expect(button(page, "Turn on")).toBeDisabled();
  }
});
