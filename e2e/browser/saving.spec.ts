import type { Locator, Page } from "@playwright/test";
import { button, expect, loseReply, navLink, test, useSharedServer } from "./fixtures";
import { inspect } from "./inspect";

useSharedServer();

const timeouts = (page: Page) => page.getByRole("region", { name: "Timeouts and retention" });
/** Two clicks with no render between them. */
const clickTwice = (target: Locator) =>
  target.evaluate((element: HTMLElement) => [element.click(), element.click()]);

test("editing a key's owner leaves the policy and scopes that it was given meanwhile", async ({
  page,
  workspace,
}) => {
  const { keyId } = await workspace.addAgent();
  const strict = await workspace.admin.post("firewall/policies", { name: "Strict", default_verdict: "deny" });
  await page.route("**/api/workspace/stream", (route) => route.abort());
  await page.goto("/connect");
  await button(page, "Edit").click();
  await workspace.admin.put(`keys/${keyId}`, { policy_id: strict.id, scopes: ["relay"] });
  await page.getByLabel("Owner").fill("Ops@Example.com");
  await button(page.getByRole("dialog"), "Save").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await workspace.admin.get(`keys/${keyId}`)).toMatchObject({
    owner_email: "ops@example.com",
    policy_id: strict.id,
    scopes: ["relay"],
  });
});

test("a form follows the server, and keeps its own edits across tabs and a reload", async ({
  page,
  workspace,
}) => {
  await workspace.configure({ approval_callback_enabled: false });
  await page.goto("/settings?tab=webhook");
  await page.getByLabel("URL").fill("https://example.com/draft");
  await navLink(page, "Audit").click();
  await page.waitForURL(/audit/);
  await workspace.configure({ approval_callback_enabled: true });
  await page.goBack();
  await expect(page.getByLabel("Accept signed decisions")).toBeChecked();
  await page.reload();
  await expect(page.getByLabel("URL")).toHaveValue("https://example.com/draft");
  await expect(page.getByText("Unsaved changes")).toBeVisible();
  await button(page, "Discard").click();
  await expect(page.getByLabel("URL")).toBeEmpty();
});

test("a secret is never part of a kept draft", async ({ page, workspace: _signedIn }) => {
  await page.goto("/settings?tab=slack");
  await page.getByLabel("Bot token").fill("xoxb-secret");
  await page.getByLabel("Channel", { exact: true }).fill("#approvals");
  const kept = await page.evaluate(() => JSON.stringify(sessionStorage));
  expect([kept.includes("#approvals"), kept.includes("xoxb-secret")]).toEqual([true, false]);
});

test("two edits of one field meet side by side, even in a tab that heard nothing", async ({
  page,
  workspace,
}) => {
  const saved = async () => (await workspace.admin.get("firewall/settings")).approval_use_seconds;
  await page.route("**/api/workspace/stream", (route) => route.abort());
  await page.goto("/settings");
  await page.getByLabel("Time to claim", { exact: true }).fill("2");
  await workspace.configure({ approval_use_seconds: 300 });
  await button(timeouts(page), "Save").click();
  await expect(page.getByRole("group", { name: "Yours" })).toContainText("2 hours");
  await expect(page.getByRole("group", { name: "Theirs" })).toContainText("5 minutes");
  await expect(button(timeouts(page), "Save")).toBeDisabled();
  expect(await saved()).toBe(300);
  await inspect(page);

  await button(page, "Keep mine").click();
  await button(timeouts(page), "Save").click();
  await expect.poll(saved).toBe(7200);
});

test("an error stands beside its field, in its units, until the field is edited", async ({
  page,
  workspace: _signedIn,
}) => {
  await page.goto("/settings");
  const field = page.getByLabel("Time to decide", { exact: true });
  await field.fill("45");
  await button(timeouts(page), "Save").click();
  await expect(timeouts(page).getByRole("alert")).toHaveText("Must be at most 30 days.");
  await expect(field).toHaveAttribute("aria-invalid", "true");
  await field.fill("30");
  await expect(timeouts(page).getByRole("alert")).toHaveCount(0);
});

test("a double click makes one key, and a rotation on a slow link cannot be dismissed", async ({
  page,
  workspace,
}) => {
  const dialog = page.getByRole("dialog");
  await page.goto("/connect");
  await button(page, "New key").click();
  await dialog.getByLabel("Name").fill("deploy-bot");
  await dialog.getByLabel("Requests a minute").fill("600");
  await clickTwice(button(dialog, "Create key"));
  await button(dialog, "Done").click();
  await expect(page.getByRole("table", { name: "Keys" })).toContainText("600 a minute");
  expect(await workspace.admin.list("keys")).toHaveLength(1);

  let answer = () => {};
  const answered = new Promise<void>((resolve) => (answer = resolve));
  await page.route("**/rotate", (route) => answered.then(() => route.continue()));
  await button(page, "Rotate").click();
  await clickTwice(button(dialog, "Rotate"));
  await page.keyboard.press("Escape");
  await expect(button(dialog, "Cancel")).toBeDisabled();
  await expect(button(dialog, "Close")).toBeDisabled();
  answer();
  await expect(dialog).toContainText("Copy the key now");
  await button(dialog, "Done").click();
  expect(await workspace.admin.list("audit?action=key_rotate")).toHaveLength(1);

  await expect(page.getByRole("table", { name: "Keys" })).toContainText("Old secret ends in 59 min");
  await button(page, "Rotate").click();
  await expect(dialog).toContainText("Rotating again ends it at once");
});

test("times follow the server, whatever the browser's clock says", async ({ page, workspace }) => {
  await workspace.addAgent({ expires_at: new Date(Date.now() + 630_000).toISOString() });
  await page.clock.install({ time: Date.now() + 1_200_000 });
  await page.goto("/connect");
  await expect(page.getByRole("table", { name: "Keys" })).toContainText("Expires in 10 min");
});

test("a token that is revoked elsewhere leaves the list", async ({ page, workspace }) => {
  const { id } = await (await workspace.session()).post("tokens", { name: "reports", scopes: ["read"] });
  await page.goto("/settings?tab=tokens");
  await expect(page.getByRole("row", { name: "reports" })).toBeVisible();
  await workspace.admin.delete(`tokens/${id}`);
  await expect(page.getByRole("row", { name: "reports" })).toHaveCount(0);
});

test("a rotation's secret is shown after Back, and a second try after a lost reply ends no secret", async ({
  page,
  agent,
}) => {
  const dialog = page.getByRole("dialog");
  await page.goto("/");
  await navLink(page, "Connect").click();
  await button(page, "Rotate").click();
  await loseReply(page, "**/rotate");
  await button(dialog, "Rotate").click();
  await expect(dialog).toContainText("Rotating again ends it at once");
  await button(dialog, "Rotate").click();
  await expect(dialog.getByRole("alert").last()).toContainText("changed");
  await agent.hold();
  await button(dialog, "Cancel").click();

  await page.route("**/rotate", (route) => page.goBack().then(() => route.continue()));
  await button(page, "Rotate").click();
  await button(dialog, "Rotate").click();
  await expect(dialog).toContainText("Copy the key now");
  await expect(page).not.toHaveURL(/connect/);
});

test("a dialog that reopens with earlier edits says that they are not saved", async ({
  page,
  agent: _key,
}) => {
  await page.goto("/connect");
  await button(page, "Edit").click();
  await page.getByLabel("Owner").fill("ops@example.com");
  await page.reload();
  await button(page, "Edit").click();
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText("Unsaved changes");
});
