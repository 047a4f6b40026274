import { prodWrite } from "../support/agent";
import { button, expect, test, useSharedServer } from "./fixtures";
import { inspect } from "./inspect";

useSharedServer();

test("every page passes axe, wide in light and narrow in dark, and fits 375 px", async ({
  page,
  agent,
  workspace,
}) => {
  test.slow();
  const long = "x".repeat(200);
  await workspace.admin.reject(await agent.hold(), long);
  const id = await agent.hold(
    prodWrite(
      { [long]: long, deep: { list: [{ a: { b: "\u202E" } }] } },
      { agent_run_id: long, justification: long },
    ),
  );
  const invitation = await (
    await workspace.session()
  ).post("invitations", { email: "reviewer@example.com", role: "viewer" });

  const paths = [
    "/",
    "/?state=rejected",
    `/approvals/${id}`,
    "/events",
    "/insights",
    "/policies",
    "/policies?new=1&tool=db.write",
    "/policies?tab=presets",
    "/policies?tab=history",
    "/audit",
    "/settings",
    "/settings?tab=webhook",
    "/settings?tab=slack",
    "/settings?tab=members",
    "/settings?tab=tokens",
    "/connect",
  ];
  for (const path of paths) {
    await page.goto(path);
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    await inspect(page);
  }
  await button(page, "New key").click();
  await inspect(page);
  for (const [path, title] of [
    ["/sign-in", "Sign in"],
    [invitation.url, "Join Acme"],
    ["/nowhere", "Page not found"],
  ]) {
    await page.goto(path);
    await expect(page.getByRole("heading")).toHaveText(title);
    await inspect(page);
  }
});

test("pages forbid framing, other sites and scripts without their own nonce", async ({ request }) => {
  const policyOf = async () => (await request.get("/sign-in")).headers()["content-security-policy"];
  const policy = await policyOf();
  expect(policy).toContain("default-src 'self'");
  expect(policy).toContain("frame-ancestors 'none'");
  expect(policy).toMatch(/script-src 'self' 'nonce-[^']+';/);
  expect(await policyOf()).not.toBe(policy);
});
