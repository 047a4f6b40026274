import { prodWrite } from "../support/agent";
import { cardOf, expect, test, useSharedServer } from "./fixtures";

useSharedServer();

test("a lost connection is shown, and what was missed arrives when it returns", async ({
  page,
  agent,
  server,
}) => {
  const first = await agent.hold();
  await page.goto("/");
  await cardOf(page, first).getByLabel("Reason").fill("Still here");
  await server.kill();
  try {
    await expect(page.getByText("Connection lost")).toBeVisible();
    await page.route("**/stream", (route) => route.abort());
  } finally {
    await server.restart();
  }
  const missed = await agent.hold(prodWrite({ n: 2 }));
  await page.unrouteAll();
  await expect(cardOf(page, missed)).toBeVisible();
  await expect(page.getByText("Connection lost")).toBeHidden();
  await expect(cardOf(page, first).getByLabel("Reason")).toHaveValue("Still here");
});

test("more tabs than the browser has connections all stay live", async ({ page, context, agent }) => {
  const tabs = [page];
  while (tabs.length < 7) tabs.push(await context.newPage());
  for (const tab of tabs) {
    const streaming = tab.waitForResponse("**/stream");
    await tab.goto("/", { waitUntil: "commit" });
    await streaming;
  }
  await agent.hold();
  for (const tab of tabs) await expect(tab).toHaveTitle(/^\(1\)/);

  await tabs.pop()?.goto("about:blank");
  await agent.hold(prodWrite({ n: 2 }));
  await expect(page.getByRole("article")).toHaveCount(2);
});
