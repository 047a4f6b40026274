import type { Page } from "@playwright/test";
import { HOLD_PROD_WRITES, uniqueEmail } from "../support/workspace";
import { button, cardOf, enter, expect, navLink, test, useSharedServer } from "./fixtures";
import { inspect } from "./inspect";

useSharedServer();

// Many of these edits let more calls through. The question that they raise has tests of its own.
test.beforeEach(({ page }) =>
  page.addLocatorHandler(button(page, "Save anyway"), (confirm) => confirm.click()),
);

const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const testArguments = (page: Page) => page.getByRole("textbox", { name: "Arguments", exact: true });
const rulesOf = (page: Page) => page.getByRole("list", { name: "Rules" }).getByRole("listitem");
const refund = (amount: number) => ({ tool_name: "payments.refund", arguments: { amount } });

test("a rule is written in the form, tried, counted in shadow mode and enforced", async ({
  page,
  workspace,
}) => {
  const agent = await workspace.addAgent();
  await page.goto("/policies");
  await button(page, "New policy").click();
  await field(page, "Name").fill("Production");
  await page.getByLabel("Shadow mode").check();
  await button(page, "Create policy").click();

  await button(page, "New rule").click();
  await field(page, "Tool").fill("payments.refund");
  await button(page, "Add condition").click();
  await field(page, "Argument").fill("amount");
  await field(page, "Test").selectOption({ label: "is greater than" });
  await field(page, "Value").fill("100");
  await field(page, "Name").fill("hold refunds above 100");

  const results = page.getByRole("list", { name: "Each rule's result" });
  await testArguments(page).fill('{"amount": 100}');
  await expect(results).toContainText("hold refunds above 100 No match");
  await testArguments(page).fill('{"amount": 250, "to": "a", "subject": "b", "body": "Refunded"}');
  await expect(results).toContainText("hold refunds above 100 Fired");
  const preview = page.getByRole("group", { name: "What the reviewer sees" });
  await expect(preview.getByRole("figure")).toContainText("Refunded");
  expect(await workspace.admin.list("firewall/rules")).toEqual([]);

  await button(page, "Save rule").click();
  await expect(rulesOf(page)).toContainText([
    "Hold calls to payments.refund when $.amount is greater than 100.",
  ]);
  for (const amount of [20, 250, 900]) expect((await agent.evaluate(refund(amount))).verdict).toBe("audit");
  const report = page.getByRole("region", { name: "Shadow report" });
  await expect(report).toContainText(/Of 3 calls .* would have held 2\./);

  await button(report, "Enforce").click();
  await expect(page.getByText("Enforcing")).toBeVisible();
  const id = await agent.hold(refund(250));
  await navLink(page, "Approvals").click();
  await expect(cardOf(page, id)).toContainText("hold refunds above 100");
  await expect(cardOf(page, id).getByRole("group", { name: "Arguments" })).toContainText("250");
});

test("two editors keep each other's changes, and the rule keeps its reviewers", async ({
  page,
  workspace,
}) => {
  const demands = {
    approvals_required: 2,
    reviewers: ["admin@example.com", "reviewer@example.com"],
    forbid_self_review: true,
  };
  const rule = await workspace.addRule({ ...HOLD_PROD_WRITES, ...demands });
  const path = `firewall/rules/${rule.id}`;
  await page.goto(`/policies/${rule.policy_id}?rule=${rule.id}`);
  await field(page, "Value").fill("live");
  await workspace.admin.put(path, { notes: "Check the ticket." });

  await expect(field(page, "Note for reviewers")).toHaveValue("Check the ticket.");
  await button(page, "Save rule").click();
  await expect(rulesOf(page)).toContainText(['is "live"']);
  expect(await workspace.admin.get(path)).toMatchObject({ ...demands, notes: "Check the ticket." });
});

test("a pasted rule is moved up, a preset is previewed and added, and history undoes it", async ({
  page,
  workspace,
}) => {
  const { policy_id } = await workspace.addRule({
    label: "allow the database",
    tool_name_glob: "db.*",
    verdict: "allow",
  });
  await page.goto(`/policies/${policy_id}?new=1`);
  await button(page, "JSON").click();
  const { args_match, ...rest } = HOLD_PROD_WRITES;
  await field(page, "Rule as JSON").fill(JSON.stringify({ ...rest, args_mach: args_match }));
  await button(page, "Save rule").click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("args_mach");
  await field(page, "Rule as JSON").fill(
    JSON.stringify({ policy_id: 7, ...rest, args_match_json: JSON.stringify(args_match) }),
  );
  await button(page, "Form").click();
  await expect(field(page, "Value")).toHaveValue("prod");
  await field(page, "Position").selectOption("last");
  await button(page, "Save rule").click();

  await expect(rulesOf(page).last()).toContainText("never fires");
  await button(page, "Move hold prod db writes").click();
  await field(page, "Position").selectOption({ index: 0 });
  await button(page.getByRole("dialog"), "Move").click();
  await expect(rulesOf(page)).toContainText(["hold prod db writes", "allow the database"]);
  await expect(page.getByText("never fires")).toHaveCount(0);
  const { version } = await workspace.admin.get(`firewall/policies/${policy_id}`);

  await button(page, "Presets").click();
  await button(page.getByRole("article", { name: /payments/i }), "Preview").click();
  await page.getByRole("dialog").getByRole("textbox").fill("750");
  await expect(page.getByRole("dialog").getByRole("list")).toContainText("750");
  expect(await workspace.admin.list("firewall/rules")).toHaveLength(2);
  await button(page, "Add to policy").click();
  await expect(page.getByRole("list", { name: "Rules" })).toContainText("750");

  await button(page, "History").click();
  await expect(page.getByRole("article").first()).toContainText("750");
  await button(page.getByRole("article", { name: `Version ${version}` }), "Restore").click();
  await expect(page.getByRole("dialog")).toContainText("Removed");
  await button(page.getByRole("dialog"), "Restore").click();
  await button(page, "Rules").click();
  await expect(rulesOf(page)).toHaveCount(2);
});

test("a skill is quarantined, and a viewer reads and tries rules but changes nothing", async ({
  page,
  workspace,
  agent,
}) => {
  await page.goto("/policies?tab=skills");
  await button(page, "Add a skill").click();
  await field(page, "Name").fill("scraper");
  await button(page, "Save").click();
  await expect(page.getByRole("table", { name: "Skills" })).toContainText("Quarantine");
  expect((await agent.evaluate({ tool_name: "web.get", skill_name: "scraper" })).reason_code).toBe(
    "skill_quarantined",
  );

  await enter(page, workspace, (await workspace.addMember("viewer")).cookie);
  await page.goto("/policies");
  await expect(rulesOf(page)).toHaveCount(1);
  await expect(page.getByRole("button", { name: /New|Delete|Policy settings/ })).toHaveCount(0);
  await rulesOf(page).getByRole("link").click();
  await expect(field(page, "Value")).toBeDisabled();
  await expect(page.getByRole("region", { name: "Tester" })).toContainText("would be Held");
  await expect(button(page, "Save rule")).toHaveCount(0);
});

test("a rule turns from sanitize to a cap and is deleted, and then its policy is", async ({
  page,
  workspace,
}) => {
  await page.goto(`/policies?new=1&tool=mail.send&policy=${await workspace.policyId()}`);
  await field(page, "Verdict").selectOption("sanitize");
  await field(page, "email addresses").check();
  await field(page, "all of these").check();
  await testArguments(page).fill('{"to": "reviewer@example.com", "body": "PGPASSWORD=hunter2"}');
  await expect(page.getByRole("region", { name: "Tester" })).toContainText(
    /redacted:email[^]*redacted:secret_assignment/,
  );
  await button(page, "Save rule").click();

  await rulesOf(page).getByRole("link", { name: "sanitize mail.send" }).click();
  await field(page, "Verdict").selectOption("cap_cost");
  await field(page, "Cap in cents").fill("500");
  await button(page, "Save rule").click();
  await expect(rulesOf(page)).toContainText(["passes 500 cents"]);
  await expect(rulesOf(page)).not.toContainText("sanitize");

  await rulesOf(page).getByRole("link").click();
  await button(page, "Delete").click();
  await button(page.getByRole("dialog"), "Delete").click();
  await button(page, "Policy settings").click();
  await field(page, "A call that no rule matches").selectOption("deny");
  await button(page, "Save").click();
  await expect(page.getByText("Every call is denied.")).toBeVisible();

  await button(page, "Policy settings").click();
  await button(page, "Delete policy").click();
  await button(page.getByRole("dialog", { name: "Delete Production?" }), "Delete policy").click();
  await expect(page.getByText("No policy yet")).toBeVisible();
});

test("the form sets who may approve, and warns while the members cannot", async ({ page, workspace }) => {
  const rule = await workspace.addRule();
  const agent = await workspace.addAgent();
  const stored = () => workspace.admin.get(`firewall/rules/${rule.id}`);
  const second = uniqueEmail("developer");
  await page.goto(`/policies/${rule.policy_id}?rule=${rule.id}`);
  await page.getByLabel("Allow timed grants").check();
  await button(page, "Save rule").click();
  await expect(rulesOf(page)).toContainText(["with timed grants allowed"]);

  await rulesOf(page).getByRole("link").click();
  await field(page, "Approvals needed").fill("2");
  await expect(page.getByLabel("Allow timed grants")).toBeDisabled();
  await field(page, "Reviewers").fill(`"Admin, The" <${workspace.email.toUpperCase()}>; ${second}, `);
  await page.getByLabel("Forbid self-review").check();
  const form = page.getByRole("form", { name: "Rule" });
  await expect(form).toContainText("they need 2 approvals, and only 1 member can approve");
  await expect(form).toContainText(`${second} is not a member`);
  await inspect(page);
  await button(page, "Save rule").click();
  await expect(rulesOf(page)).toContainText([/can never be approved.*does nothing for the key deploy-bot/]);
  expect(await stored()).toMatchObject({
    approvals_required: 2,
    reviewers: [workspace.email, second],
    forbid_self_review: true,
    allow_grants: false,
  });

  await workspace.admit("developer", second);
  await workspace.admin.put(`keys/${agent.keyId}`, { owner_email: second });
  await expect(rulesOf(page)).toContainText(["they need the owner's approval"]);
  await workspace.admin.put(`keys/${agent.keyId}`, { owner_email: "service@example.com" });
  await expect(rulesOf(page)).not.toContainText(/never|nothing|not a member/);
});

test("a developer can read a protected policy, and has nothing to change it with", async ({
  page,
  workspace,
}) => {
  const rule = await workspace.addRule();
  await workspace.addRule({ tool_name_glob: "shell.exec", verdict: "deny" });
  await (await workspace.addAgent()).evaluate(refund(1));
  const address = `/policies/${rule.policy_id}`;
  const controls = page.getByRole("button", {
    name: /^(New rule|Policy settings|Move|Enforce|Restore|Save rule|Delete)/,
  });
  await page.goto(address);
  await button(page, "Policy settings").click();
  await page.getByLabel("Protected").check();
  await page.getByLabel("Shadow mode").check();
  await button(page, "Save").click();
  await expect(button(page, "Enforce")).toBeVisible();

  await enter(page, workspace, (await workspace.addMember("developer")).cookie);
  for (const [path, loaded] of [
    [`${address}?new=1`, "is in shadow mode"],
    [`${address}?tab=history`, "Version 1"],
    [`${address}?rule=${rule.id}`, "Who may approve"],
    ["/events?tab=shadow", "is in shadow mode"],
  ]) {
    await page.goto(path);
    await expect(page.getByRole("main")).toContainText(loaded);
    await expect(controls, path).toHaveCount(0);
  }

  await page.goto(address);
  await expect(page.getByText("Protected", { exact: true })).toBeVisible();
  await button(page, "New policy").click();
  await expect(page.getByRole("dialog").getByLabel("Default policy")).toBeDisabled();
  await expect(page.getByRole("checkbox", { name: /^Protected/ })).toHaveCount(0);

  await page.goto("/events");
  const makeRule = page.getByRole("link", { name: "Make a rule" });
  await workspace.admin.put(`firewall/policies/${rule.policy_id}`, { protected: false });
  await expect(makeRule).toHaveCount(1);
  await workspace.admin.put(`firewall/policies/${rule.policy_id}`, { protected: true });
  await expect(makeRule).toHaveCount(0);
});
