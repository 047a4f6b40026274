import { startServer } from "../support/server";
import { startSlack } from "../support/slack";
import { addWorkspace, setUpOwner } from "../support/workspace";
import { button, enter, expect, test } from "./fixtures";
import { inspect } from "./inspect";

test("Slack is connected, tested, mended and disconnected", async ({ page }) => {
  const slack = await startSlack();
  const server = await startServer({ env: slack.env });
  try {
    const [owner, team] = [await setUpOwner(server), slack.addTeam()];
    await enter(page, await addWorkspace(server, owner), owner.cookie);
    await page.goto(`${server.url}/settings?tab=slack`);
    await page.getByLabel("Bot token").fill(`${team.token} `);
    await page.getByLabel("Signing secret").fill(team.secret);
    await page.getByLabel("Channel", { exact: true }).fill("#aprovals");
    await button(page, "Connect").click();
    await expect(page.getByText("Connected to Acme Slack")).toBeVisible();
    await expect(page.getByLabel("Bot token")).toHaveValue("");

    await button(page, "Send test").click();
    const error = page.getByRole("main").getByRole("alert");
    await expect(error).toContainText("Slack has no such channel");
    await inspect(page);
    await page.getByLabel("Channel", { exact: true }).fill("#approvals");
    await button(page, "Save").click();
    await expect(page.getByRole("table", { name: "Deliveries" })).toContainText("Delivered");
    await expect(error).toHaveCount(0);
    expect(team.messages).toHaveLength(1);

    await button(page, "Disconnect").click();
    await button(page.getByRole("dialog"), "Disconnect").click();
    await expect(button(page, "Connect")).toBeVisible();
  } finally {
    slack.stop();
    await server.stop();
  }
});
