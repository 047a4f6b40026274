import { startIdentityProvider } from "../support/identity-provider";
import { withSession } from "../support/member";
import { Workspace } from "../support/workspace";
import { button, cardOf, expect, test } from "./fixtures";
import { inspect } from "./inspect";

test("without passwords: set-up, a refusal, and an invited member who lands on the approval", async ({
  page,
  freshServer: server,
}) => {
  const provider = await startIdentityProvider();
  provider.register(server.url);
  const signOnAs = async (email: string, label = "Continue with Acme ID") => {
    provider.person = { sub: email, email, email_verified: true };
    await page.context().clearCookies({ name: /^_session/ });
    await expect(page.getByLabel("Password")).toHaveCount(0);
    await button(page, label).click();
  };
  try {
    await server.restart({ ...provider.env, HOLDPOINT_PASSWORDS: "off" });
    await page.goto(server.setupLink);
    await page.getByLabel("Workspace name").fill("Acme");
    await page.getByLabel("Email").fill("Admin@example.com");
    await signOnAs("admin@example.com", "Create workspace");
    await button(page, "Account").click();
    await expect(page.getByRole("menuitem")).toHaveText(["Notifications", "Change name", "Sign out"]);

    const cookies = await page.context().cookies();
    const admin = withSession(server.url, cookies.map(({ name, value }) => `${name}=${value}`).join("; "));
    const workspace = new Workspace(server, 1, "admin@example.com", admin);
    const id = await (await workspace.addAgent()).hold();
    const invitation = await admin.post("invitations", { email: "reviewer@example.com", role: "developer" });
    await page.getByRole("menuitem", { name: "Sign out" }).click();
    await page.waitForURL(({ pathname }) => pathname === "/sign-in");

    await page.goto(invitation.url);
    await expect(page.getByText("Sign in as reviewer@example.com to accept.")).toBeVisible();
    await expect(button(page, "Continue with Acme ID")).toBeVisible();

    await page.goto(`${server.url}/approvals/${id}`);
    await signOnAs("stranger@example.com");
    await expect(page.getByRole("main").getByRole("alert")).toContainText("has no open invitation");
    await inspect(page);
    await signOnAs("reviewer@example.com");
    await expect(cardOf(page, id)).toBeVisible();
    await expect(page).toHaveURL(`${server.url}/approvals/${id}`);
  } finally {
    provider.stop();
  }
});
