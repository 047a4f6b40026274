import { prodWrite } from "../support/agent";
import { PASSWORD } from "../support/member";
import { uniqueEmail } from "../support/workspace";
import { button, cardOf, enter, expect, navLink, signInAs, test, useSharedServer } from "./fixtures";

useSharedServer();

test("an approval's address survives sign-in and opens its workspace", async ({
  page,
  context,
  agent,
  owner,
  workspace,
}) => {
  await agent.evaluate({ tool_name: "docs.read", agent_run_id: "r_81" });
  const call = prodWrite({}, { agent_run_id: "r_81" });
  const id = await agent.hold(call);
  await context.clearCookies();
  await page.goto(`/approvals/${id}`);
  await signInAs(page, owner.email, "not the password");
  await expect(page.getByText("do not match")).toBeVisible();
  await signInAs(page, owner.email);

  await expect(cardOf(page, id)).toBeVisible();
  await expect(button(page, "Workspace: Acme")).toBeVisible();
  await expect(page.getByRole("region", { name: "Calls in this run" })).toContainText("docs.read");
  await workspace.admin.approve(id);
  await agent.retry(id, call);
  await agent.post(`approvals/${id}/outcome`, { status: "succeeded", summary: "3 rows" });
  await expect(page.getByRole("region", { name: "Timeline" }).getByRole("listitem")).toContainText([
    "Held",
    "Approved by",
    "Claimed",
    "3 rows",
  ]);

  await button(page, "Account").click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL(/sign-in/);
  await page.goto("/audit");
  await expect(page).toHaveURL("/sign-in?next=%2Faudit");
});

test("signing in never leads to another site", async ({ page, owner, server }) => {
  await page.goto(`/sign-in?next=//localhost:${new URL(server.url).port}/events`);
  await signInAs(page, owner.email);
  await page.waitForURL((url) => url.pathname !== "/sign-in");
  expect(new URL(page.url()).origin).toBe(server.url);
});

test("an invitation works once, and a viewer lands on Events", async ({ page, context, workspace }) => {
  const email = uniqueEmail("viewer");
  await page.goto("/settings?tab=members");
  await expect(page.getByRole("table", { name: "Members" })).toContainText(workspace.email);
  await button(page, "Invite").click();
  await page.getByRole("dialog").getByLabel("Email").fill(email);
  await page.getByRole("dialog").getByLabel("Role").selectOption("Viewer");
  await button(page, "Create link").click();
  const link = await page.getByRole("dialog").locator("pre").innerText();

  await page.goto(link);
  await context.clearCookies();
  await expect(page.getByRole("heading")).toHaveText("Join Acme");
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Join workspace").click();
  await expect(page).toHaveURL(`/events?workspace=${workspace.id}`);
  for (const hidden of ["Approvals", "Insights", "Audit", "Connect"])
    await expect(navLink(page, hidden)).toHaveCount(0);
  await page.goto("/audit");
  await expect(page.getByText("Your role cannot open this page")).toBeVisible();
  await page.goto(link);
  await expect(page.getByRole("heading")).toHaveText("This invitation cannot be used");
});

test("an open console follows a change of role and a removal", async ({ page, workspace, agent }) => {
  const member = await workspace.addMember("developer");
  await enter(page, workspace, member.cookie);
  await page.goto("/connect");
  await expect(page.getByRole("table", { name: "Keys" })).toContainText(agent.key.slice(0, 6));
  for (const hidden of ["New key", "Revoke"]) await expect(button(page, hidden)).toHaveCount(0);
  await workspace.admin.put(`members/${member.id}`, { role: "admin" });
  await expect(button(page, "New key")).toBeVisible();
  await workspace.admin.delete(`members/${member.id}`);
  await expect(page.getByRole("heading", { name: /Sign in|You are in no workspace/ })).toBeVisible();
});

test("a new workspace is separate and remembered, while other tabs keep theirs", async ({
  page,
  context,
  agent,
}) => {
  const other = await context.newPage();
  await other.goto("/");
  await expect(other.getByText("Nothing is waiting for you")).toBeVisible();
  await page.goto("/");
  await expect(page.getByText("Nothing is waiting for you")).toBeVisible();
  await button(page, "Workspace: Acme").click();
  await page.getByRole("menuitem", { name: "New workspace" }).click();
  await page.getByLabel("Name").fill("Staging");
  await button(page, "Create workspace").click();
  await expect(button(page, "Workspace: Staging")).toBeVisible();

  await expect(cardOf(other, await agent.hold())).toBeVisible();
  await page.reload();
  await expect(button(page, "Workspace: Staging")).toBeVisible();
  await expect(page.getByText("Nothing is waiting for you")).toBeVisible();
});

test("a changed password ends the session, and the new one signs in", async ({ page, workspace }) => {
  const member = await workspace.addMember("developer");
  await enter(page, workspace, member.cookie);
  await page.goto("/");
  await expect(page.getByText("Nothing is waiting for you")).toBeVisible();
  await button(page, "Account").click();
  await page.getByRole("menuitem", { name: "Change password" }).click();
  await page.getByLabel("Current password").fill(PASSWORD);
  await page.getByLabel("New password").fill("another long password");
  await button(page, "Change password").click();
  await expect(page.getByText("Your password was changed")).toBeVisible();
  await signInAs(page, member.email, "another long password");
  await expect(navLink(page, "Approvals")).toBeVisible();
});
