import type { Page } from "@playwright/test";
import { Agent, prodWrite } from "../support/agent";
import { PASSWORD, signIn, withSession } from "../support/member";
import { HOLD_PROD_WRITES } from "../support/workspace";
import { button, cardOf, expect, navLink, test } from "./fixtures";
import { inspect } from "./inspect";

async function setUp(page: Page, link: string) {
  await page.goto(link);
  await page.getByLabel("Workspace name").fill("Acme");
  await page.getByLabel("Email").fill("Admin@Example.com");
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Create workspace").click();
  await expect(page.getByText("Nothing is waiting for you")).toBeVisible();
}

test("a first run takes three steps: start, set up, approve a test call", async ({ page, freshServer }) => {
  await page.goto(freshServer.setupLink);
  await inspect(page);
  await setUp(page, freshServer.setupLink);
  await expect(page.getByText(`curl ${freshServer.url}/api/v1/firewall/evaluate`)).toBeVisible();
  await inspect(page);
  await button(page, "Send a test call").click();
  await button(page.getByRole("article", { name: "db.write" }), "Approve").click();
  await expect(page.getByText("The agent retried and the call was allowed")).toBeVisible();

  await button(page, "Pages").click();
  await page.getByRole("menuitem", { name: "Events" }).click();
  await expect(page.getByRole("row")).toContainText(["Allowed", "Held"]);
});

test("the whole loop, from the set-up link to the audit log", async ({
  page,
  freshServer: { url, setupLink },
}) => {
  await setUp(page, setupLink);
  const admin = withSession(url, await signIn(url, "admin@example.com"));
  const policy = await admin.post("firewall/policies", { name: "Production", is_default: true });
  await admin.post("firewall/rules", { policy_id: policy.id, ...HOLD_PROD_WRITES });

  await navLink(page, "Connect").click();
  await button(page, "New key").click();
  await page.getByRole("dialog").getByLabel("Name").fill("deploy-bot");
  await button(page, "Create key").click();
  const agent = new Agent(url, await page.getByRole("dialog").locator("pre").first().innerText());
  await button(page, "Done").click();
  await expect(page.locator("body")).not.toContainText(agent.key);
  await navLink(page, "Approvals").click();
  await expect(page.getByText("Nothing is waiting for you")).toBeVisible();

  const id = await agent.hold();
  const waiting = agent.poll(id, 50);
  const card = cardOf(page, id);
  await expect(card).toContainText(
    'Held because policy "Production", rule "hold prod db writes" matched: $.connection is "prod"',
  );
  await expect(card).toContainText("This rule shows no arguments");
  await expect(page).toHaveTitle("(1) Approvals · Holdpoint");

  await card.getByLabel("Reason").fill("Planned price change");
  await button(card, "Approve").click();
  await expect(card.getByRole("status")).toContainText(/^Approved by .*Planned price change/);
  await expect(page).toHaveTitle("Approvals · Holdpoint");
  expect(await waiting).toMatchObject({
    state: "approved",
    decided_via: "console",
    decision_reason: "Planned price change",
  });

  expect(await agent.retry(id, prodWrite())).toMatchObject({ verdict: "allow", reason_code: "approved" });
  const replay = await agent.retry(id, prodWrite());
  expect(replay).toMatchObject({ verdict: "pending_approval", previous_approval_id: id });
  await expect(cardOf(page, replay.approval_id)).toContainText("This call may already have run");

  await navLink(page, "Audit").click();
  await expect(page.getByText("Chain intact")).toBeVisible();
  await page.getByLabel("Action").selectOption("Hold approved");
  await expect(page).toHaveURL(/action=firewall_approval_approve/);
  const entry = page.getByRole("list", { name: "Audit entries" }).getByRole("listitem");
  await expect(entry).toHaveCount(1);
  await entry.getByText("Hold approved").click();
  const { args_hash } = await agent.poll(id);
  for (const fact of ["db.write", "Planned price change", "hold prod db writes", "console", args_hash]) {
    await expect(entry).toContainText(fact);
  }
});
