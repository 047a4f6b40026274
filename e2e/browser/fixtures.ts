import { test as base, expect, type Page } from "@playwright/test";
import type { Agent } from "../support/agent";
import { PASSWORD } from "../support/member";
import { startServer, type Server } from "../support/server";
import { addWorkspace, HOLD_PROD_WRITES, setUpOwner, type Owner, type Workspace } from "../support/workspace";

export { expect };

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

export const cardOf = (page: Page, id: string) => page.locator(`[data-approval="${id}"]`);
export const button = (scope: Pick<Page, "getByRole">, name: string) =>
  scope.getByRole("button", { name, exact: true });
export const navLink = (page: Page, name: string) => page.getByRole("navigation").getByRole("link", { name });

/** Gives the page's browser a session, in that workspace. */
export async function enter(page: Page, workspace: Workspace, cookie: string) {
  const [name, value] = cookie.split("=");
  const { url } = workspace.server;
  await page.context().addCookies([
    { url, name, value },
    { url, name: "holdpoint-workspace", value: String(workspace.id) },
  ]);
}

export async function signInAs(page: Page, email: string, password = PASSWORD) {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await button(page, "Sign in").click();
}

interface Fixtures {
  /** A new workspace, with the page signed in to it as its admin. */
  workspace: Workspace;
  /** An agent whose writes to prod are held, with their arguments shown. */
  agent: Agent;
  /** A server that nobody has set up. */
  freshServer: Server;
}

export const test = base.extend<Fixtures, { server: Server; owner: Owner }>({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await startServer();
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
  owner: [async ({ server }, use) => use(await setUpOwner(server)), { scope: "worker" }],
  // eslint-disable-next-line no-empty-pattern -- as above
  freshServer: async ({}, use) => {
    const server = await startServer();
    await use(server);
    await server.stop();
  },
  page: async ({ page }, use) => {
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) problems.push(message.text());
    });
    await use(page);
    // A route that is still fetching when the page closes would throw.
    if (!page.isClosed()) await page.unrouteAll({ behavior: "ignoreErrors" });
    expect(problems, "script errors and policy violations").toEqual([]);
  },
  workspace: async ({ server, owner, page }, use) => {
    const workspace = await addWorkspace(server, owner);
    await enter(page, workspace, owner.cookie);
    await use(workspace);
  },
  agent: async ({ workspace }, use) => {
    await workspace.addRule({ ...HOLD_PROD_WRITES, show_args: ["$"] });
    await use(await workspace.addAgent());
  },
});

/** Makes `page.goto` relative to the shared server. */
export function useSharedServer() {
  test.use({ baseURL: async ({ server }, use) => use(server.url) });
}

/** Lets the next such request reach the server, and drops its reply. */
export const loseReply = (page: Page, url: string) =>
  page.route(url, (route) => route.fetch().then(() => route.abort()), { times: 1 });
