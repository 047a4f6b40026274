import { prodWrite } from "../support/agent";
import { expect, test, useSharedServer } from "./fixtures";

useSharedServer();
test.use({ timezoneId: "UTC" });

test("a range of one minute has that minute's entries, and Enter and Esc leave a box", async ({
  page,
  workspace,
  agent,
}) => {
  const { id } = await workspace.admin.approve(await agent.hold());
  const [{ at }] = await workspace.admin.list(`audit?target=${id}`);
  await page.goto("/audit");
  const target = page.getByLabel("Target");
  for (const key of ["Enter", "Escape"]) {
    await target.fill(id);
    await target.press(key);
    await expect(target).not.toBeFocused();
    await expect(target).toHaveValue(id);
  }
  await page.getByLabel("From").fill(at.slice(0, 16));
  const listed = page.waitForResponse(/api.*audit\?.*until=/);
  await page.getByLabel("Until").fill(at.slice(0, 16));
  expect((await (await listed).json()).data).toMatchObject([{ at }]);
});

test("the shadow report leads to its calls, in the console's words", async ({ page, workspace, agent }) => {
  await workspace.admin.put(`firewall/policies/${await workspace.policyId()}`, { shadow_mode: true });
  await agent.evaluate(prodWrite());
  await page.goto("/events?tab=shadow");
  await page.getByRole("link", { name: "1 call" }).click();
  await expect(page.getByRole("button", { name: "Remove the filter" })).toHaveText([
    /Would be held/,
    /Policy: Production/,
    /Rule: hold prod db writes/,
  ]);
  await expect(page.locator("tbody tr")).toHaveText([/It would have been held because/]);
});
