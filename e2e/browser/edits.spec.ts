import { button, cardOf, expect, test, useSharedServer } from "./fixtures";
import { inspect } from "./inspect";

useSharedServer();

const refund = (order: string) => ({
  tool_name: "payments.refund",
  arguments: { amount: 7310, order, notify: true, to: ["ann@example.com"], note: "Sorry for the delay." },
  accepts_edits: true,
});

test("a reviewer edits a call, and nothing approves the original meanwhile", async ({ page, workspace }) => {
  const tools = ["payments.refund"];
  const ceiling = { clauses: [{ path: "$.amount", op: "gt", value: 10_000 }] };
  await workspace.addRule({ label: "ceiling", tools, verdict: "deny", args_match: ceiling, priority: 1 });
  await workspace.addRule({
    label: "refunds",
    tools,
    verdict: "pending_approval",
    show_args: ["$"],
    allow_grants: true,
    editable_args: ["$.amount", "$.notify", "$.to", "$.note"],
  });
  const agent = await workspace.addAgent();
  const [id, raced] = [await agent.hold(refund("A-1")), await agent.hold(refund("A-2"))];
  const unwilling = await agent.hold({ ...refund("A-3"), accepts_edits: false });
  await page.goto("/");
  const card = cardOf(page, id);
  const [amount, approve] = [card.getByLabel("amount"), button(card, "Approve with edits")];
  await expect(button(cardOf(page, unwilling), "Approve")).toBeVisible();
  await expect(button(cardOf(page, unwilling), "Edit")).toHaveCount(0);

  await button(card, "Edit").click();
  await expect(amount).toBeFocused();
  await expect(approve).toBeDisabled();
  await expect(button(card, "Allow more…")).toBeDisabled();
  await amount.fill("1,250");
  await expect(amount).toHaveAccessibleDescription(/Was 7310.*Write 1250 or 1\.2500/);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+Enter");

  await page.goto("/?group=rule");
  await page.getByLabel(/refunds.*3 calls/).check();
  await expect(button(page, "Approve 2")).toBeVisible();
  await expect(page.getByText("Has unsent edits")).toHaveCount(1);

  await page.goto("/");
  await expect(amount).toHaveValue("1,250");
  await amount.fill("12 500");
  const confirm = async () => {
    await approve.dispatchEvent("click");
    await expect(page.getByRole("dialog").getByRole("group", { name: "Changes" })).toBeVisible();
    await button(page, "Confirm").click();
  };
  await confirm();
  await expect(page.getByRole("dialog")).toContainText('rule "ceiling"');
  await button(page, "Cancel").click();
  await expect(amount).toHaveValue("12 500");
  await amount.fill("1.250,50");
  await expect(amount).toHaveAccessibleDescription(/Will be 1250\.5/);
  await card.getByLabel("to", { exact: true }).fill("ann@example.com\nbo@example.com\n");
  await confirm();
  await expect(card.getByRole("status")).toContainText("Approved with edits by");
  await expect(card.getByRole("group", { name: "Changes" })).toContainText("amountBefore7310After1250.5");
  await agent.retry(id, { ...refund("A-1"), accepts_edits: false });
  await expect(card.getByRole("status")).toContainText("but the agent's retry was denied");
  expect((await agent.retry(id, refund("A-1"))).arguments).toMatchObject({
    amount: 1250.5,
    to: ["ann@example.com", "bo@example.com"],
  });

  const other = cardOf(page, raced);
  await button(other, "Edit").click();
  await other.getByLabel("amount").fill("40");
  const height = async () => (await other.boundingBox()).height;
  const before = await height();
  const colleague = await workspace.addMember("developer");
  await colleague.call("PATCH", `firewall/approvals/${raced}`, {
    decision: "approved",
    edits: { "$.amount": 60 },
  });
  await expect(other).toContainText("Your edits were not applied.");
  await expect(other.getByLabel("amount")).toBeFocused();
  await expect(other.getByLabel("amount")).toHaveValue("40");
  expect(await height()).toBe(before);
  await other.getByRole("button", { name: "Edited by the reviewer" }).click();
  await expect(other.getByRole("group", { name: "Changes" })).toContainText("After60");
  await inspect(page);
});
