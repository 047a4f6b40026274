import { existsSync } from "node:fs";
import { chromium, type BrowserContext, type Page } from "@playwright/test";
import { prodWrite } from "../support/agent";
import { FULL_CHROMIUM } from "../support/chromium";
import { DEVICES, startPushService, type PushService } from "../support/push-service";
import { button, enter, expect, test as base } from "./fixtures";
import { inspect } from "./inspect";

const test = base.extend<{ service: PushService }>({
  context: async ({ server }, use) => {
    const browser = await chromium.launch(FULL_CHROMIUM);
    await use(await browser.newContext({ baseURL: server.url, permissions: ["notifications"] }));
    await browser.close();
  },
  service: async ({ server }, use) => {
    const service = await startPushService(server);
    await use(service);
    service.stop();
  },
});

test.skip(!existsSync(FULL_CHROMIUM.executablePath), "needs the whole of Chromium");

/** Runs in pages and in the worker. The subscription is kept where both can read it. */
function standInForPushManager() {
  const store = () => caches.open("stand-in");
  PushManager.prototype.getSubscription = async () => {
    const json = await (await (await store()).match("/subscription"))?.json();
    return json ? { ...json, toJSON: () => json, unsubscribe: () => caches.delete("stand-in") } : null;
  };
  PushManager.prototype.subscribe = async function ({ applicationServerKey }) {
    if (!(await this.getSubscription()))
      await (
        await store()
      ).put("/subscription", Response.json(await self.newSubscription(applicationServerKey)));
    return this.getSubscription();
  };
}

async function openDialog(page: Page) {
  await button(page, "Account").click();
  await page.getByRole("menuitem", { name: "Notifications" }).click();
  return page.getByRole("dialog", { name: "Notifications" });
}

/** Gives the function that hands a push's text to the worker, as the browser does once it has decrypted it. */
async function pushChannel(context: BrowserContext, origin: string) {
  const devtools = await context.newCDPSession(await context.newPage());
  const registered = new Promise((resolve) =>
    devtools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations }) => {
      const ours = registrations.find(({ scopeURL, isDeleted }) => scopeURL === `${origin}/` && !isDeleted);
      if (ours) resolve(ours.registrationId);
    }),
  );
  await devtools.send("ServiceWorker.enable");
  const registrationId = await registered;
  return (data: string) =>
    devtools.send("ServiceWorker.deliverPushMessage", { origin, registrationId, data });
}

test("the console can be installed, and is told of a hold with no tab open", async ({
  page,
  context,
  server,
  workspace,
  agent,
  service,
}) => {
  const devices = [];
  await context.addInitScript(standInForPushManager);
  await context.exposeFunction("newSubscription", (key) => {
    devices.push(service.subscribe(key));
    return devices.at(-1).subscription;
  });
  const member = await workspace.addMember("developer");

  await test.step("the manifest and its icons need no sign-in", async () => {
    await context.clearCookies();
    await page.goto("/sign-in");
    const devtools = await context.newCDPSession(page);
    const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
    const { icons } = JSON.parse((await devtools.send("Page.getAppManifest")).data);
    const apple = await page.locator("link[rel=apple-touch-icon]").getAttribute("href");
    for (const path of [apple, "/icons/badge.png", ...icons.map(({ src }) => src)])
      expect((await page.request.get(path)).headers()["content-type"], path).toBe("image/png");
  });

  await enter(page, workspace, member.cookie);
  await page.goto("/");
  const dialog = await openDialog(page);
  await button(dialog, "Turn on").click();
  await expect(dialog).toContainText("On for this device");
  await expect(dialog.getByRole("listitem")).toContainText("Chrome on Linux This device");
  await inspect(page);
  expect(await page.evaluate(() => navigator.locks.query()), "no tab notifies as well").toEqual({
    held: [],
    pending: [],
  });

  const deliver = await pushChannel(context, server.url);
  const [worker] = context.serviceWorkers();
  const script = await page.request.get(worker.url());
  expect(script.headers()["content-security-policy"]).toBe("default-src 'self'");
  const shown = () =>
    worker.evaluate(async () =>
      (await registration.getNotifications()).map(({ title, body }) => `${title} | ${body}`),
    );
  /** Only a person can really tap, and only then may a worker open a window. Gives the address that it asks for. */
  const tap = () =>
    worker.evaluate(async () => {
      const [notification] = await registration.getNotifications();
      const opened = new Promise((resolve) => (clients.openWindow = async (address) => resolve(address)));
      dispatchEvent(
        Object.assign(new NotificationEvent("notificationclick", { notification }), { waitUntil() {} }),
      );
      return opened;
    });
  await page.goto("about:blank");

  await test.step("a hold's push is shown, and a tap opens the hold", async () => {
    expect((await devices[0].push(0)).note.title).toBe("Notifications are on");
    const id = await agent.hold(prodWrite({ sql: "DROP TABLE plans" }));
    expect(await worker.evaluate(() => clients.matchAll({ includeUncontrolled: true }))).toEqual([]);
    await deliver((await devices[0].push(1)).text);
    await expect
      .poll(shown)
      .toEqual(["Approval needed: db.write | Acme · hold prod db writes · key deploy-bot"]);
    expect(await tap()).toBe(`${server.url}/approvals/${id}`);
    await expect.poll(shown).toEqual([]);
  });

  await test.step("a tap never leaves the console, and a broken push still shows", async () => {
    for (const text of [JSON.stringify({ title: "Elsewhere", path: "//elsewhere.invalid/" }), "{"]) {
      await deliver(text);
      await expect.poll(shown).toHaveLength(1);
      expect(await tap()).toBe(`${server.url}/`);
      await expect.poll(shown).toEqual([]);
    }
  });

  await test.step("a subscription that the browser replaces reaches the server", async () => {
    const { public_key, data: before } = await member.get(DEVICES);
    const next = service.subscribe(public_key);
    await worker.evaluate(standInForPushManager);
    await worker.evaluate(async (subscription) => {
      await caches.delete("stand-in");
      self.newSubscription = () => subscription;
      await new Promise((waitUntil) =>
        dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil })),
      );
    }, next.subscription);
    await member.post(`${DEVICES}/${before[0].id}/test`);
    await deliver((await next.push(0)).text);
    await expect.poll(shown).toHaveLength(1);
  });

  const isSubscribed = () => page.evaluate(async () => Boolean(await caches.match("/subscription")));
  await test.step("the next person on this browser hears nothing of the first's", async () => {
    await enter(page, workspace, (await workspace.addMember("developer")).cookie);
    await page.goto("/");
    await expect(await openDialog(page)).toContainText("Off for this device");
    expect(await isSubscribed()).toBe(false);
  });

  await test.step("turning off, and signing out, end the subscription", async () => {
    await button(dialog, "Turn on").click();
    await button(dialog, "Turn off").click();
    await expect(dialog.getByRole("listitem")).toHaveCount(0);
    await button(dialog, "Turn on").click();
    await expect(dialog).toContainText("On for this device");
    await button(dialog, "Close").click();
    await button(page, "Account").click();
    await page.getByRole("menuitem", { name: "Sign out" }).click();
    await expect(page).toHaveURL(/sign-in/);
    expect(await isSubscribed()).toBe(false);
  });
});
