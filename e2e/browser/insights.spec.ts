import { prodWrite } from "../support/agent";
import { alike, copyHold } from "../support/past-holds";
import { button, expect, navLink, PHONE, test, useSharedServer } from "./fixtures";

useSharedServer();
test.use({ timezoneId: "Asia/Kolkata" });

test("Insights follows its range, ignores hints, and links to a rule that is always approved", async ({
  page,
  server,
  agent,
}) => {
  await page.goto("/insights");
  await expect(page.getByText("No holds since")).toBeVisible();
  const id = await agent.hold();
  await page.reload();
  await expect(page.getByRole("figure", { name: "Time to decision" })).toContainText("No decisions yet");
  // The live connection refetches everything when it opens. Once it has carried a hint, that is over.
  await agent.hold(prodWrite({ n: 1 }));
  await expect(navLink(page, "Approvals")).toContainText("2");
  const at = Date.now() - 12 * 86_400_000;
  await copyHold(server.env, id, alike(24, { at, state: "approved", waitSeconds: 252 }));

  const requests: string[] = [];
  page.on(
    "request",
    (request) => request.url().includes("firewall/insights") && requests.push(request.url()),
  );
  await button(page, "30 days").click();
  await expect(page).toHaveURL(/range=30d/);
  await expect(page.getByRole("figure", { name: "Holds per day" })).toContainText("Approved 24");
  await expect(page.getByRole("definition").filter({ hasText: "4 min 12 s" })).toHaveCount(2);
  await agent.hold(prodWrite({ n: 2 }));
  await expect(navLink(page, "Approvals")).toContainText("3");
  expect(requests).toEqual([expect.stringMatching(/range=30d&time_zone=Asia%2F(Kolkata|Calcutta)/)]);

  await page.reload();
  const row = page.getByRole("row").filter({ hasText: "Always approved" });
  await expect(row).toContainText("100%");
  await row.getByRole("link").click();
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("hold prod db writes");
});

test("a phone reaches all seven pages from one menu", async ({ page, workspace: _signedIn }) => {
  await page.setViewportSize(PHONE.viewport);
  await page.goto("/insights");
  await page.getByRole("button", { name: "Pages" }).click();
  await expect(page.getByRole("menuitem")).toHaveCount(7);
});
