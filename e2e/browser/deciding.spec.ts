import type { Page } from "@playwright/test";
import { prodWrite, type Agent } from "../support/agent";
import { HOLD_PROD_WRITES } from "../support/workspace";
import { button, cardOf, expect, loseReply, PHONE, test, useSharedServer } from "./fixtures";
import { inspect } from "./inspect";

useSharedServer();

const APPROVE = "Control+Enter";
const CUT_CALL = prodWrite({ body: "lorem ipsum ".repeat(2000), sql: "DROP TABLE customers" });

async function holdMany(agent: Agent, count: number) {
  const ids: string[] = [];
  for (let n = 0; n < count; n++) ids.push(await agent.hold(prodWrite({ n })));
  return ids;
}

/** The decisions that the page sends. */
function watchDecisions(page: Page) {
  const sent: string[] = [];
  page.on("request", (request) => {
    if (request.method() !== "GET" && request.url().includes("/firewall/approvals/"))
      sent.push(request.url());
  });
  return sent;
}

const hideTab = (page: Page) =>
  page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    Reflect.deleteProperty(document, "hidden");
  });

test("a reason outlives its card, and the rest of the typing does nothing", async ({
  page,
  agent,
  workspace,
}) => {
  const ids = await holdMany(agent, 3);
  const sent = watchDecisions(page);
  await page.goto("/");
  const reason = cardOf(page, ids[1]).getByLabel("Reason");
  await reason.pressSequentially("No, please ");
  await workspace.admin.reject(ids[1]);
  await expect(cardOf(page, ids[1])).toContainText("Rejected by");
  await page.keyboard.type("check the amount first\n");
  await page.keyboard.press(APPROVE);
  expect(sent).toEqual([]);
  await hideTab(page);
  await expect(reason).toBeFocused();
  await expect(reason).toHaveValue("No, please ");

  await cardOf(page, ids[2]).getByLabel("Reason").fill("Asking Ada");
  await page.reload();
  await expect(cardOf(page, ids[2]).getByLabel("Reason")).toHaveValue("Asking Ada");
});

test("a card out of view is shown, not decided, and prose presses no button", async ({ page, agent }) => {
  const ids = await holdMany(agent, 12);
  const sent = watchDecisions(page);
  await page.goto("/");
  const card = cardOf(page, ids[0]);
  for (const name of ["Approve", "Reject"]) {
    await button(card, name).focus();
    await page.keyboard.type("a rare one \n");
  }
  await card.getByLabel("Reason").press(APPROVE);
  await page.keyboard.press("Escape");
  await page.evaluate(() => scrollTo(0, 1900));
  await page.keyboard.press(APPROVE);
  await expect(card).toBeInViewport();
  expect(sent).toEqual([]);
  await page.keyboard.press(APPROVE);
  await expect(card).toContainText("Approved by");
});

test("a button that slid under a resting pointer asks first", async ({ page, agent }) => {
  const ids = await holdMany(agent, 8);
  await page.goto("/");
  const [first, second] = [button(cardOf(page, ids[0]), "Approve"), button(cardOf(page, ids[1]), "Approve")];
  await first.hover();
  const distance = (await second.boundingBox()).y - (await first.boundingBox()).y;
  await page.evaluate((top) => scrollBy({ top }), distance);
  const { x, y, width, height } = await second.boundingBox();
  await page.mouse.click(x + width / 2 + 1, y + height / 2);
  await expect(page.getByRole("dialog", { name: "Approve this call?" })).toBeVisible();
  expect((await agent.poll(ids[1])).state).toBe("pending");
});

test("a cut call shows every field under a warning, and approving takes an acknowledgement", async ({
  page,
  agent,
}) => {
  const id = await agent.hold(CUT_CALL);
  await page.goto("/");
  const card = cardOf(page, id);
  await expect(card.getByText("DROP TABLE customers")).toBeInViewport();
  await expect(card.getByText("Cut short")).toBeInViewport();
  await button(card, "Approve").click();
  await button(page, "Confirm").click();
  await inspect(page);
  expect((await agent.poll(id)).state).toBe("pending");
  await page.getByLabel("without seeing the part").check();
  await button(page, "Confirm").click();
  await expect(card).toContainText("Approved by");
});

test("bulk: ticks are kept, every call is shown first, and decided cards stay gone", async ({
  page,
  agent,
  workspace,
}) => {
  const ids = [...(await holdMany(agent, 8)), await agent.hold(CUT_CALL)];
  const sent = watchDecisions(page);
  await page.goto("/");
  await expect(page.getByRole("article")).toHaveCount(9);
  await page.getByLabel("Group by").selectOption("key");
  await page.getByRole("checkbox", { name: /^Key/ }).check();
  await page.keyboard.type("all fine");
  await hideTab(page);
  await expect(button(page, "Approve 9")).toBeEnabled();
  await page.reload();
  await button(page, "Approve 9").click();

  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("listitem")).toHaveCount(9);
  await dialog.getByLabel("without seeing the part").check();
  await dialog.getByLabel("Reason").pressSequentially("Planned\n");
  await page.keyboard.press(APPROVE);
  expect(sent).toEqual([]);
  await button(dialog, "Approve 9 calls").dblclick();
  await expect(page.locator(`[data-row="${ids[8]}"]`)).toContainText(workspace.email);
  expect(sent).toHaveLength(1);

  await page.getByLabel("Group by").selectOption("");
  await expect(page.getByText("Nothing is waiting for you")).toBeVisible();
});

test("j works after a search, and carries on past the end of the page", async ({ page, agent }) => {
  const ids = await holdMany(agent, 52);
  await page.goto("/?q=db.write");
  await expect(page.getByRole("article")).toHaveCount(50);
  await page.keyboard.type("/\nj");
  await expect(cardOf(page, ids[0])).toBeFocused();
  await page.keyboard.type("j".repeat(50));
  await expect(cardOf(page, ids[50])).toBeFocused();

  await page.reload();
  await cardOf(page, ids[49]).focus();
  await button(page, "Show more").click();
  await expect(page.getByRole("article")).toHaveCount(52);
  await page.keyboard.press("j");
  await expect(cardOf(page, ids[50])).toBeFocused();
});

test("grants are told truly, even by a browser whose clock is fast", async ({ page, workspace }) => {
  await workspace.addRule({ ...HOLD_PROD_WRITES, allow_grants: true });
  const [late, ...granted] = await holdMany(await workspace.addAgent(), 3);
  await page.clock.install({ time: Date.now() + 20 * 60_000 });
  await page.goto("/");
  await button(cardOf(page, late), "Allow more…").click();
  await workspace.admin.approve(late);
  await button(page, "Approve and grant").click();
  await expect(cardOf(page, late)).toContainText("No grant was made. Already approved by");

  for (const id of granted)
    await workspace.admin.call("PATCH", `firewall/approvals/${id}`, {
      decision: "approved",
      grant: { minutes: 15 },
    });
  await expect(page.getByRole("table", { name: "Active grants" }).getByText(workspace.email)).toHaveCount(2);
  for (const [index, words] of ["another grant covers them", "will hold these calls again"].entries()) {
    await page.goto(`/approvals/${granted[index]}`);
    await button(page, "Revoke").click();
    await expect(page.getByRole("dialog")).toContainText(words);
    await button(page.getByRole("dialog"), "Revoke").click();
    await expect(page.getByRole("region", { name: "Grant" })).toContainText("Ended: it was revoked");
  }
});

test("an approval's page tells what became of it", async ({ page, workspace }) => {
  const test = await workspace.admin.post("firewall/test-call", {});
  await page.goto(`/approvals/${test.approval_id}`);
  await button(page, "Approve").click();
  await expect(page.getByText("the call was allowed")).toBeVisible();

  await workspace.addRule(HOLD_PROD_WRITES);
  const agent = await workspace.addAgent();
  const [withdrawn, unclaimed] = await holdMany(agent, 2);
  await page.goto(`/approvals/${withdrawn}`);
  await button(page, "Approve").click();
  await expect(cardOf(page, withdrawn)).toContainText("Approved by");
  await agent.post(`approvals/${withdrawn}/cancel`);
  await expect(cardOf(page, withdrawn)).toContainText("but it was withdrawn");

  const { use_by } = await workspace.admin.approve(unclaimed);
  await page.clock.install();
  await page.goto(`/approvals/${unclaimed}`);
  const timeline = page.getByRole("region", { name: "Timeline" });
  await expect(timeline).toContainText("Waiting for the agent to retry");
  await page.route("**/api/**", (route) => route.abort());
  await page.clock.fastForward(Date.parse(use_by) - Date.now() + 5000);
  await expect(timeline).toContainText("Never claimed");
});

test.describe("on a phone", () => {
  test.use(PHONE);
  test("the first card starts in the top quarter of the screen", async ({ page, agent }) => {
    const id = await agent.hold();
    await page.goto("/");
    expect((await cardOf(page, id).boundingBox()).y).toBeLessThan(PHONE.viewport.height / 4);
    await button(page, "Filters").tap();
    await page.getByLabel("Group by").selectOption("key");
    await expect(page.locator(`[data-row="${id}"]`)).toBeVisible();
  });
});

test("a call too tall for the screen is approved only from its end", async ({ page, agent }) => {
  const options = Object.fromEntries(Array.from({ length: 55 }, (_, n) => [`option${n}`, "one\ntwo"]));
  const id = await agent.hold(prodWrite({ ...options, sql: "DROP TABLE customers" }));
  const sent = watchDecisions(page);
  await page.goto("/");
  await cardOf(page, id).waitFor();
  await page.keyboard.press("j");
  await page.keyboard.press(APPROVE);
  const dialog = page.getByRole("dialog");
  await expect(dialog).toBeVisible();
  await page.keyboard.press(APPROVE);
  expect(sent).toEqual([]);
  await button(dialog, "Confirm").click();
  await expect(cardOf(page, id)).toContainText("Approved by");
});

test("a second try after a lost reply says that the grant was made", async ({ page, workspace }) => {
  await workspace.addRule({ ...HOLD_PROD_WRITES, allow_grants: true });
  const id = await (await workspace.addAgent()).hold();
  await page.goto("/");
  await page.getByRole("button", { name: "Allow more" }).click();
  await loseReply(page, `**/approvals/${id}`);
  await button(page, "Approve and grant").click();
  await expect(page.getByRole("dialog")).toContainText("It may have done this all the same");
  await button(page, "Approve and grant").click();
  await expect(cardOf(page, id)).toContainText("who made a grant");
  await expect(cardOf(page, id)).not.toContainText("No grant");
});
