import type { Page } from "@playwright/test";
import { addWorkspace } from "../support/workspace";
import { button, enter, expect, PHONE, test, useSharedServer } from "./fixtures";
import { inspect } from "./inspect";

useSharedServer();

const field = (scope: Pick<Page, "getByLabel">, label: string) => scope.getByLabel(label, { exact: true });
const rulesOf = (page: Page) => page.getByRole("list", { name: "Rules" }).getByRole("listitem");
const condition = (page: Page, number: number) => page.getByRole("group", { name: `Condition ${number}` });
const above = (value: number) => ({ path: "$.amount", op: "gt", value });
const when = (...clauses: object[]) => ({ args_match: { clauses } });
const HOLD = { label: "large", tool_name_glob: "pay", verdict: "pending_approval", ...when(above(600)) };
const USD = { path: "$.currency", op: "eq", value: "USD" };

test("two people's edits of a rule are merged, and a true conflict takes a choice", async ({
  page,
  workspace,
}) => {
  const { id, policy_id } = await workspace.addRule(HOLD);
  const path = `firewall/rules/${id}`;
  await page.goto(`/policies/${policy_id}?rule=${id}`);
  await button(page, "Add condition").click();
  await field(condition(page, 2), "Argument").fill("currency");
  await field(condition(page, 2), "Value").fill("USD");
  await workspace.admin.put(path, when(above(200)));
  await expect(field(condition(page, 1), "Value")).toHaveValue("200");
  await button(page, "Save rule").click();
  await button(page, "Save anyway").click();
  await expect(rulesOf(page)).toContainText(['greater than 200 and $.currency is "USD"']);

  await rulesOf(page).getByRole("link").click();
  await field(condition(page, 1), "Value").fill("150");
  await workspace.admin.put(path, { label: "renamed", ...when(above(100), { ...USD, value: "EUR" }) });
  await expect(page.getByRole("group", { name: "Yours" })).toContainText("greater than 150");
  await expect(page.getByRole("group", { name: "Theirs" })).toContainText("greater than 100");
  await expect(button(page, "Save rule")).toBeDisabled();
  await inspect(page);
  await button(page, "Keep mine").click();
  await button(page, "Save rule").click();
  await button(page, "Save anyway").click();
  await expect(rulesOf(page)).toContainText([/renamed.*greater than 150 and \$.currency is "EUR"/]);
});

test("deleting an edited rule is a conflict, and the draft of a deleted one is kept", async ({
  page,
  workspace,
}) => {
  const { id, policy_id } = await workspace.addRule(HOLD);
  await page.goto(`/policies/${policy_id}?rule=${id}`);
  await field(page, "Name").fill("my name");
  await workspace.admin.put(`firewall/rules/${id}`, { timeout_seconds: 7200 });
  await button(page, "Delete").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText(/Someone else changed this rule.*Time to decide.*2 hours/);
  await expect(button(dialog, "Delete anyway")).toBeVisible();
  await button(dialog, "Cancel").click();

  await workspace.admin.delete(`firewall/rules/${id}`);
  await page.reload();
  await expect(page.getByRole("main")).toContainText("Someone else deleted this rule");
  await button(page, "Save rule").click();
  await expect(rulesOf(page)).toContainText([/my name.*greater than 600/]);
});

test("an exception to the starter policy survives Back and reload, is saved once and takes effect", async ({
  page,
  server,
  owner,
}) => {
  const workspace = await addWorkspace(server, owner, { starter: true });
  await enter(page, workspace, owner.cookie);
  const agent = await workspace.addAgent();
  await agent.evaluate({ tool_name: "payments.status" });
  await page.goto(`/policies/${await workspace.policyId()}`);
  await button(page, "New rule").click();
  await field(page, "Verdict").selectOption("allow");
  await field(page, "Tool").fill("payments.status");
  await page.goBack();
  await expect(rulesOf(page)).toHaveCount(7);
  await page.goForward();
  await page.reload();
  await expect(field(page, "Tool")).toHaveValue("payments.status");

  await button(page, "Save rule").evaluate((save: HTMLElement) => [save.click(), save.click()]);
  await button(page, "Save anyway").click();
  await expect(page.getByRole("main")).toContainText("position 2 of 8, above “hold payments”");
  await expect(page.getByRole("main")).not.toContainText(/Check the spelling|No such tool/);
  expect((await agent.evaluate({ tool_name: "payments.status" })).verdict).toBe("allow");
});

test("the tester previews the card and says when the policy is off, and errors use the field's units", async ({
  page,
  workspace,
}) => {
  const { id, policy_id } = await workspace.addRule(HOLD);
  await workspace.admin.put(`firewall/policies/${policy_id}`, { enabled: false });
  await page.goto(`/policies/${policy_id}?rule=${id}`);
  await expect(page.getByRole("region", { name: "Tester" })).toContainText("not in force: it is turned off");
  const card = page.getByRole("group", { name: "What the reviewer sees" });
  await expect(card).toContainText("No arguments");
  await page.getByLabel("Show arguments to reviewers").check();
  await field(page, "Only these arguments").fill("amount, custmer");
  await expect(card).toContainText(/601.*This call has no custmer/);

  const form = page.getByRole("form", { name: "Rule" });
  await form.getByText("More options").click();
  await field(page, "Time to decide").fill("99999");
  await button(page, "Save rule").click();
  await expect(form.getByRole("alert")).toHaveText("Must be at most 30 days.");
});

test("a restore is previewed, with what it turns on and what it leaves", async ({ page, workspace }) => {
  const { id } = await workspace.admin.post("firewall/policies", {
    name: "Trial",
    shadow_mode: true,
    enabled: false,
  });
  await workspace.admin.put(`firewall/policies/${id}`, {
    shadow_mode: false,
    enabled: true,
    default_verdict: "pending_approval",
  });
  await page.goto(`/policies/${id}?tab=history`);
  await expect(page.getByRole("article").first()).toContainText(workspace.email);
  await button(page, "Restore").click();
  await expect(page.getByRole("dialog")).toContainText(
    /turns shadow mode on.*Default verdictHold→Audit.*Not restored: Enabled/,
  );
  await inspect(page);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a rule is dragged by touch as one version, and moves on a slow link are all kept", async ({
    page,
    workspace,
  }) => {
    for (const label of "abc") await workspace.addRule({ label, tool_name_glob: label, verdict: "deny" });
    const id = await workspace.policyId();
    const stored = async () => {
      const { version, policy } = await workspace.admin.get(`firewall/policies/${id}/document`);
      return `${version} ${policy.rules.map((rule) => rule.label).join("")}`;
    };
    let openLink = () => {};
    const linkOpens = new Promise<void>((resolve) => (openLink = resolve));
    await page.route("**/move", (route) => linkOpens.then(() => route.continue()));
    await page.goto(`/policies/${id}`);
    await button(page, "Drag c").scrollIntoViewIfNeeded();

    const [from, to] = [
      await button(page, "Drag c").boundingBox(),
      await button(page, "Drag a").boundingBox(),
    ];
    const touch = await page.context().newCDPSession(page);
    const at = (y: number) => ({ touchPoints: [{ x: from.x + 10, y: y + 10 }] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", ...at(from.y) });
    for (const y of [from.y - 20, from.y - 40, to.y])
      await touch.send("Input.dispatchTouchEvent", { type: "touchMove", ...at(y) });
    await expect(page.getByText("Position 1 of 3.")).toBeAttached();
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(rulesOf(page).getByRole("link")).toHaveText([..."cab"]);

    await button(page, "Move a").click();
    await field(page, "Position").selectOption("last");
    await button(page.getByRole("dialog"), "Move").click();
    openLink();
    await expect.poll(stored).toBe("6 cba");
    await expect(page.getByRole("main").getByRole("alert")).toHaveCount(0);
  });
});

test("edits that a colleague's new verdict has no use for are not dropped in silence", async ({
  page,
  workspace,
}) => {
  const { id, policy_id } = await workspace.addRule();
  await page.goto(`/policies/${policy_id}?rule=${id}`);
  const approvals = page.getByLabel(/approvals/i).first();
  await approvals.fill("2");
  await workspace.admin.put(`firewall/rules/${id}`, { verdict: "allow" });
  await expect(approvals).toBeHidden();
  await button(page, "Save rule").click();
  await expect(page.getByText("Someone else changed this rule’s verdict")).toBeVisible();
});

test("a tab that heard nothing shows the merged rule before it saves it", async ({ page, workspace }) => {
  const { id, policy_id } = await workspace.addRule(HOLD);
  await page.route("**/api/workspace/stream", (route) => route.abort());
  await page.goto(`/policies/${policy_id}?rule=${id}`);
  await field(page, "Tool").fill("*");
  await workspace.admin.put(`firewall/rules/${id}`, { verdict: "deny" });
  await button(page, "Save rule").click();
  await expect(page.getByText("Not saved: someone else changed this")).toBeVisible();
  expect((await workspace.admin.get(`firewall/rules/${id}`)).tool_name_glob).toBe(HOLD.tool_name_glob);
});

test("JSON that stood unfinished meets a colleague's edit as a conflict", async ({ page, workspace }) => {
  const { id, policy_id } = await workspace.addRule({ ...HOLD, timeout_seconds: 600 });
  await page.goto(`/policies/${policy_id}?rule=${id}`);
  await button(page, "JSON").click();
  const json = field(page, "Rule as JSON");
  const text = await json.inputValue();
  await json.fill(text.replace('"timeout_seconds": 600', '"timeout_seconds": '));
  const heard = page.waitForResponse("**/document*");
  await workspace.admin.put(`firewall/rules/${id}`, { timeout_seconds: 7200 });
  await heard;
  await json.fill(text.replace('"timeout_seconds": 600', '"timeout_seconds": 900'));
  await expect(page.getByRole("group", { name: "Theirs" })).toContainText("7200");
});
