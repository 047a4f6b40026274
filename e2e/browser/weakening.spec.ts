import { button, expect, test, useSharedServer } from "./fixtures";
import { inspect } from "./inspect";

useSharedServer();

test("unticking Default says what would run, and saves only once that is accepted", async ({
  page,
  workspace,
  agent,
}) => {
  await agent.hold();
  const path = `firewall/policies/${await workspace.policyId()}`;
  await page.goto("/policies");
  await expect(page.getByText("Enforcing")).toBeVisible();
  await button(page, "Policy settings").click();
  await page.getByLabel("Default policy").uncheck();
  await button(page, "Save").click();

  const question = page.getByRole("dialog", { name: "Let more calls through?" });
  await expect(question).toContainText(/1 tool of 1 key would run unreviewed.*db\.write.*deploy-bot/);
  await inspect(page);
  await page.keyboard.press("Enter");
  await expect(question).toHaveCount(0);
  await expect(page.getByLabel("Default policy")).not.toBeChecked();
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveCount(0);
  expect((await workspace.admin.get(path)).is_default).toBe(true);

  await button(page, "Save").click();
  await button(question, "Save anyway").click();
  await expect(page.getByText("1 key has no policy in force")).toBeVisible();
  await expect(page.getByText("Judges no key", { exact: true })).toBeVisible();

  await workspace.admin.delete(path);
  await expect(page.getByText("No such policy")).toBeVisible();
});

test("adding a skill neither replaces one nor takes a pattern", async ({ page, workspace }) => {
  await workspace.admin.post("firewall/skills", { name: "scraper", mode: "block" });
  await page.goto("/policies");
  await button(page, "Add a skill").click();
  for (const [name, refusal] of [
    ["scraper", "already set to block"],
    ["third-party/*", "exact name"],
  ]) {
    await page.getByLabel("Name").fill(name);
    await button(page, "Save").click();
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText(refusal);
  }
  expect(await workspace.admin.list("firewall/skills")).toMatchObject([{ mode: "block" }]);
});

test("a rule made from a policy's uncovered tool goes into that policy", async ({
  page,
  workspace,
  agent: _agent,
}) => {
  const { id } = await workspace.admin.post("firewall/policies", { name: "Second" });
  await (await workspace.addAgent({ policy_id: id })).evaluate({ tool_name: "db.write" });
  await page.goto(`/policies/${id}?tab=uncovered`);
  await page.getByRole("link", { name: "Make a rule" }).click();
  await button(page, "Save rule").click();
  await expect(page.getByRole("list", { name: "Rules" })).toContainText("db.write");
  expect(await workspace.admin.list(`firewall/rules?policy_id=${id}`)).toHaveLength(1);
});
