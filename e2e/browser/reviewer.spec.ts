import { ageHolds } from "../support/age-holds";
import { prodWrite } from "../support/agent";
import { HOLD_PROD_WRITES } from "../support/workspace";
import { button, cardOf, enter, expect, test, useSharedServer } from "./fixtures";
import { inspect } from "./inspect";

useSharedServer();

test("an admin makes groups and a rule that escalates", async ({ page, workspace }) => {
  const [first, second] = [await workspace.addMember("reviewer"), await workspace.addMember("developer")];
  const rule = await workspace.addRule();
  const dialog = page.getByRole("dialog");
  await page.goto("/settings?tab=groups");
  await button(page, "New group").click();
  await dialog.getByLabel("Name").fill(" Finance ");
  await dialog.getByLabel(first.email).check();
  await button(dialog, "Create group").click();
  const row = page.getByRole("row", { name: /^finance/ });
  await expect(row).toContainText(first.email);

  // A colleague's change of the members is kept beside this one.
  await button(row, "Edit").click();
  await dialog.getByLabel(second.email).check();
  await dialog.getByLabel("Slack channel").fill("#finance");
  const [{ id }] = await workspace.admin.list("groups");
  await workspace.admin.put(`groups/${id}`, { members: [first.email, workspace.email] });
  await expect(dialog.getByLabel(workspace.email)).toBeChecked();
  await button(dialog, "Save").click();
  await expect(dialog).toBeHidden();
  expect(await workspace.admin.get(`groups/${id}`)).toMatchObject({
    members: [workspace.email, second.email, first.email],
    slack_channel: "#finance",
  });

  await page.goto(`/policies/${rule.policy_id}?rule=${rule.id}`);
  await button(page, "finance").click();
  await button(page, "Add escalation").click();
  const step = page.getByRole("group", { name: "Escalation 1" });
  await button(page, "Save rule").click();
  await expect(step).toContainText("Name a group.");
  await step.getByLabel("To the group").fill("Leads");
  await expect(step).toContainText("There is no group leads yet.");
  await expect(page.getByLabel("Allow timed grants")).toBeDisabled();
  await button(page, "Save rule").click();
  await expect(step).toBeHidden();
  await expect(page.getByText("escalating to the group leads after 15 min")).toBeVisible();
  expect(await workspace.admin.get(`firewall/rules/${rule.id}`)).toMatchObject({
    reviewer_groups: ["finance"],
    escalation: [{ after_seconds: 900, group: "leads" }],
  });

  await workspace.admin.put(`groups/${id}`, { members: [first.email] });
  await page.goto("/settings?tab=members");
  await button(page.getByRole("row", { name: first.email }), "Remove").click();
  await expect(dialog).toContainText("Nobody else in the group finance can approve");

  await page.goto("/settings?tab=groups");
  await expect(page.getByText("There is no group leads")).toBeVisible();
  await button(row, "Delete").click();
  await expect(dialog.getByRole("link", { name: rule.label })).toBeVisible();
  await button(dialog, "Keep the group").click();
  await button(page, "Create it").click();
  await button(dialog, "Create group").click();
  await expect(page.getByRole("row", { name: /^leads/ })).toContainText("Nobody who can approve");
  await inspect(page);
});

test("a reviewer's day: their holds and nothing else", async ({ page, server, workspace }) => {
  const { email, cookie } = await workspace.addMember("reviewer");
  const group = await workspace.admin.post("groups", { name: "finance", members: [email] });
  const terms = { ...HOLD_PROD_WRITES, show_args: ["$"], timeout_seconds: 4000 };
  await workspace.addRule({
    ...terms,
    tool_name_glob: "refund",
    reviewer_groups: ["finance"],
    show_args: [],
  });
  await workspace.addRule({
    ...terms,
    escalation: [
      { after_seconds: 600, group: "finance" },
      { after_seconds: 3600, group: "directors" },
    ],
  });
  const agent = await workspace.addAgent();
  const late = await agent.hold(prodWrite({}, { agent_run_id: "run-1" }));
  await enter(page, workspace, cookie);
  const refused: string[] = [];
  page.on("response", (reply) => void (reply.status() >= 400 && refused.push(reply.url())));
  const linksOut = page.locator("a[href]:not([href^='/approvals/'], [href='/'], [href^='/?'], [href^='#'])");

  for (const address of ["/events", "/policies/1", "/audit", "/connect", "/insights"]) {
    await page.goto(address);
    await expect(page.getByText("Nothing is waiting for you")).toBeVisible();
  }
  await expect(page.getByRole("navigation").getByRole("link")).toHaveText(["Approvals0"]);
  await expect(button(page, "Send a test call")).toHaveCount(0);

  const refund = await agent.hold(prodWrite({}, { tool_name: "refund" }));
  await expect(cardOf(page, refund)).toContainText("Needs 1 approval from the group finance.");
  await expect(cardOf(page, late)).toHaveCount(0);
  await expect(linksOut).toHaveCount(0);
  await button(cardOf(page, refund), "Approve").click();
  await expect(cardOf(page, refund)).toContainText("Approved by");

  await ageHolds(server.env, 3010, { workspaceId: workspace.id });
  await expect(cardOf(page, late)).toContainText("finance may now decide too.");
  await expect(cardOf(page, late)).toContainText("Escalates to directors in 9 min.");
  await cardOf(page, late).getByRole("link", { name: "db.write" }).click();
  const timeline = page.getByRole("listitem");
  await expect(timeline).toContainText([
    "Held",
    "Escalated to the group financeNo channel was set up to tell them.",
    "No reminder",
    "Escalation to the group directorsDue in 9 min",
    "Waiting for a decision",
  ]);
  await expect(linksOut).toHaveCount(0);
  await button(cardOf(page, late), "Reject").click();
  await expect(timeline.last()).toContainText("Rejected by");
  await inspect(page);

  await page.goto("/?state=approved");
  await expect(page.getByRole("table").getByRole("link")).toHaveText(["refund"]);
  await button(page, "Account").click();
  await page.getByRole("menuitem", { name: "Your settings" }).click();
  await expect(page.getByRole("heading", { name: "Settings" })).toBeVisible();
  await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
  expect(refused).toEqual([]);

  // A card that is no longer theirs does not go on looking as if they could decide it.
  const card = cardOf(page, await agent.hold(prodWrite({ n: 2 }, { tool_name: "refund" })));
  await page.goto("/");
  await expect(card).toBeVisible();
  await workspace.admin.put(`groups/${group.id}`, { members: [] });
  await expect(page.getByText("This hold is not open to you.")).toBeVisible();
  await expect(card).toHaveCount(0);
});
