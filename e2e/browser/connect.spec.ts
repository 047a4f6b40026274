import { button, expect, test, useSharedServer } from "./fixtures";

useSharedServer();

test("the Connect page fills in the address and sees the first call arrive", async ({
  page,
  server,
  workspace,
  agent,
}) => {
  await workspace.admin.post("firewall/test-call");
  await page.goto("/connect");
  await button(page, "TypeScript").click();
  await expect(page.getByText(`new Holdpoint({ url: "${server.url}"`)).toBeVisible();
  await expect(page.getByText("Waiting for your agent's first call")).toBeVisible();
  await agent.evaluate({ tool_name: "docs.read" });
  await expect(page.getByText("First call received")).toContainText("docs.read");
});
