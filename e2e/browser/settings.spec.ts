import { Agent } from "../support/agent";
import { withToken } from "../support/member";
import { startReceiver } from "../support/receiver";
import { signature } from "../support/workspace";
import { button, expect, navLink, test, useSharedServer } from "./fixtures";

useSharedServer();

test("a webhook is set up, tested and resent, and its secret is shown once", async ({ page, workspace }) => {
  const receiver = await startReceiver(workspace.server);
  try {
    await page.goto("/settings?tab=webhook");
    await page.getByLabel("URL").fill("http://127.0.0.1/plain");
    await button(page, "Save").click();
    await expect(page.getByRole("main").getByRole("alert")).toContainText("https");
    await page.getByLabel("URL").fill(`${receiver.url} `);
    await button(page, "Save").click();
    await expect(page.getByText("Nothing is sent until there is a signing secret")).toBeVisible();

    await button(page, "Generate").click();
    await button(page.getByRole("dialog"), "Generate").click();
    const secret = await page.getByRole("dialog").locator("pre").innerText();
    await button(page, "Done").click();
    await expect(button(page, "Replace")).toBeVisible();
    expect(await page.content()).not.toContain(secret);

    await button(page, "Send test").click();
    await expect(page.getByRole("table", { name: "Deliveries" })).toContainText("Delivered");
    await button(page, "Resend").click();
    await expect.poll(() => receiver.messages.length).toBe(2);
    const [{ headers, raw }] = receiver.messages;
    expect(headers["x-orca-signature"]).toBe(signature(secret, raw));
  } finally {
    await receiver.stop();
  }
});

test("a timeout is saved in seconds, and Audit shows before and after", async ({ page, workspace }) => {
  await page.goto("/settings");
  await page.getByLabel("Time to decide", { exact: true }).fill("1.5");
  await page.getByLabel("Unit of Time to decide").selectOption("hours");
  await button(page.getByRole("region", { name: "Timeouts and retention" }), "Save").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  expect(await workspace.admin.get("firewall/settings")).toMatchObject({
    approval_timeout_seconds: 5400,
    approval_use_seconds: 3600,
  });

  await navLink(page, "Audit").click();
  await page.getByRole("listitem").getByText("Settings updated").click();
  await expect(page.getByRole("table", { name: "Changes" }).getByRole("cell")).toContainText([
    "approval_timeout_seconds",
    "86400",
    "5400",
  ]);
});

test("a form that was left open undoes nothing that another admin saved", async ({ page, workspace }) => {
  const saved = () => workspace.admin.get("firewall/settings");
  await page.goto("/settings");
  await page.getByLabel("Days to keep shown arguments").fill("3");
  await workspace.admin.put("firewall/settings", {
    event_retention_days: 365,
    approval_callback_enabled: true,
  });
  await button(page.getByRole("region", { name: "Timeouts and retention" }), "Save").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  expect(await saved()).toMatchObject({ shown_args_retention_days: 3, event_retention_days: 365 });
  await expect(page.getByLabel("Days to keep events")).toHaveValue("365");

  await page.goto("/settings?tab=webhook");
  await expect(page.getByLabel("Accept signed decisions")).toBeChecked();
  await workspace.admin.put("firewall/settings", { approval_callback_enabled: false });
  await button(page, "Save").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  expect(await saved()).toMatchObject({ approval_callback_enabled: false });
});

test("a key is edited, rotated and revoked, with warnings about its policy", async ({ page, workspace }) => {
  const agent = await workspace.addAgent();
  const statusOf = async (caller: Agent) =>
    (await caller.send("POST", "evaluate", { tool_name: "docs.read" })).status;
  await workspace.admin.post("firewall/policies", { name: "Strict" });
  const dialog = page.getByRole("dialog");
  await page.goto("/connect");
  await expect(page.getByText(/no policy in force.*deploy-bot/)).toBeVisible();
  await button(page, "Edit").click();
  await dialog.getByLabel("Policy", { exact: true }).selectOption("Strict");
  await expect(dialog).toContainText("The workspace default no longer applies");
  await button(dialog, "Save").click();
  await expect(page.getByRole("table", { name: "Keys" })).toContainText("Strict");

  await button(page, "Rotate").click();
  await dialog.getByRole("combobox").selectOption("At once");
  await button(dialog, "Rotate").click();
  const rotated = new Agent(workspace.server.url, await dialog.locator("pre").innerText());
  await button(dialog, "Done").click();
  expect([await statusOf(agent), await statusOf(rotated)]).toEqual([401, 200]);

  await button(page, "Revoke").click();
  await button(dialog, "Revoke").click();
  await expect(page.getByText("Revoked", { exact: true })).toBeVisible();
  expect(await statusOf(rotated)).toBe(401);
});

test("a token made in Settings works until it is revoked", async ({ page, workspace }) => {
  const dialog = page.getByRole("dialog");
  await page.goto("/settings?tab=tokens");
  await expect(page.getByRole("table")).toBeVisible();
  await button(page, "New token").click();
  await dialog.getByLabel("Name", { exact: true }).fill("reports");
  await button(dialog, "Create token").click();
  const script = withToken(workspace.server.url, await dialog.locator("pre").innerText());
  await button(dialog, "Done").click();
  expect((await script.send("GET", "audit")).status).toBe(200);

  await button(page.getByRole("row", { name: "reports" }), "Revoke").click();
  await button(dialog, "Revoke").click();
  await expect(dialog).toBeHidden();
  expect((await script.send("GET", "audit")).status).toBe(401);
});
