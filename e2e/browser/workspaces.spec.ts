import { PASSWORD } from "../support/member";
import { addWorkspace, WEBHOOK_SECRET } from "../support/workspace";
import { button, enter, expect, navLink, PHONE, test, useSharedServer } from "./fixtures";

useSharedServer();

test("a tab keeps its workspace across reload, Back and copied links while another switches", async ({
  page,
  context,
  server,
  owner,
  workspace,
}) => {
  const elsewhere = await addWorkspace(server, owner, { name: "Elsewhere" });
  const other = await context.newPage();
  const opensInAcme = async (open: () => Promise<unknown>, tab = page) => {
    await enter(page, elsewhere, owner.cookie);
    await open();
    await expect(button(tab, "Workspace: Acme")).toBeVisible();
  };
  await page.goto("/events?verdict=deny");
  await expect(page.getByRole("heading", { name: "Events", level: 1 })).toBeVisible();
  await navLink(page, "Audit").click();
  await expect(page.getByRole("main")).toContainText(workspace.email);

  await opensInAcme(() => page.reload());
  // Next ignores Back until the page has hydrated.
  await expect(page.getByRole("main")).toContainText(workspace.email);
  await opensInAcme(() => page.goBack().then(() => page.reload()));
  await expect(page).toHaveURL(/events\?verdict=deny/);
  await opensInAcme(() => other.goto(page.url()), other);
  await navLink(page, "Policies").focus();
  await opensInAcme(async () => other.goto(await navLink(page, "Policies").getAttribute("href")), other);
});

test("someone who is removed from the open workspace is told, and keeps their others", async ({
  page,
  server,
  owner,
  workspace,
}) => {
  const member = await workspace.addMember("developer");
  await (await addWorkspace(server, owner, { name: "Elsewhere" })).admit("developer", member.email);
  await enter(page, workspace, member.cookie);
  await page.goto("/settings?tab=members");
  await expect(page.getByRole("table", { name: "Members" })).toBeVisible();
  await workspace.admin.delete(`members/${member.id}`);
  await expect(page.getByRole("heading", { name: "You are not in this workspace" })).toBeVisible();
  await page.getByRole("link", { name: "Elsewhere" }).click();
  await expect(button(page, "Workspace: Elsewhere")).toBeVisible();
});

test("an invited person joins although someone else has used their address", async ({
  page,
  server,
  owner,
  workspace,
}) => {
  const email = "taken@example.com";
  await (await addWorkspace(server, owner, { name: "Elsewhere" })).admit("admin", email);
  const { url } = await (await workspace.session()).post("invitations", { email, role: "developer" });
  await page.goto(url);
  await page.getByLabel("Join with").selectOption("A new account");
  await page.getByLabel("Password", { exact: true }).fill(`not ${PASSWORD}`);
  await button(page, "Join workspace").click();
  await button(page, "Workspace: Acme").click();
  await expect(page.getByRole("menuitem")).toHaveText(["Acme"]);
});

test("removing the member who set the webhook secret says so, and replaces it", async ({
  page,
  workspace,
  agent,
}) => {
  const member = await workspace.addMember("developer");
  await member.put("firewall/settings", { approval_webhook_secret: WEBHOOK_SECRET });
  await page.goto("/settings?tab=members");
  await button(page.getByRole("row", { name: member.email }), "Remove").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("They set the webhook secret");
  await button(dialog, "Remove").click();
  await button(dialog, "Generate").click();
  await expect(dialog).toContainText("It is shown only once");
  expect((await workspace.callback(await agent.hold(), { decision: "approved" })).status).toBe(401);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the header is one row, and signing out while offline says that it failed", async ({
    page,
    context,
    workspace,
  }) => {
    await enter(page, workspace, (await workspace.addMember("developer")).cookie);
    await page.goto("/");
    await expect(page.getByText("Nothing is waiting for you")).toBeVisible();
    expect((await page.getByRole("banner").boundingBox()).height).toBeLessThan(50);
    await button(page, "Pages").click();
    await page.getByRole("menuitem", { name: "Events" }).click();
    await expect(page.getByRole("heading", { name: "Events", level: 1 })).toBeVisible();

    await context.setOffline(true);
    await button(page, "Account").click();
    await page.getByRole("menuitem", { name: "Sign out" }).click();
    const dialog = page.getByRole("dialog", { name: "Signing out failed" });
    await expect(dialog).toBeVisible();
    await context.setOffline(false);
    await button(dialog, "Try again").click();
    await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  });
});
