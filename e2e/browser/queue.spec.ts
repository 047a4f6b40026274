import { prodWrite, type Agent } from "../support/agent";
import { HOLD_PROD_WRITES } from "../support/workspace";
import { button, cardOf, expect, PHONE, test, useSharedServer } from "./fixtures";

useSharedServer();

async function holdThree(agent: Agent) {
  return [
    await agent.hold(prodWrite({ n: 1 })),
    await agent.hold(prodWrite({ n: 2 })),
    await agent.hold(prodWrite({ n: 3 })),
  ];
}
const statesOf = (agent: Agent, ids: string[]) =>
  Promise.all(ids.map(async (id) => (await agent.poll(id)).state));

for (const [screen, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  test.describe(screen, () => {
    test.use(options);
    test("nothing moves under the pointer", async ({ page, agent, workspace }) => {
      const [first, second, third] = await holdThree(agent);
      await page.goto("/");
      const card = cardOf(page, third);
      await card.getByLabel("Reason").fill("half a thou");
      await page.evaluate(() => document.fonts.ready);
      const before = await button(card, "Approve").boundingBox();
      // Without this, the browser's own scroll anchoring would hide a shift.
      await page.addStyleTag({ content: "* { overflow-anchor: none }" });

      await workspace.admin.reject(first, "A long reason. ".repeat(40));
      await agent.post(`approvals/${second}/cancel`);
      const fourth = await agent.hold(prodWrite({ n: 4 }));
      await expect(cardOf(page, first)).toContainText("Rejected by");
      await expect(cardOf(page, second)).toContainText("it was withdrawn");
      await expect(page.getByRole("article").last()).toHaveAttribute("data-approval", fourth);
      expect(await button(card, "Approve").boundingBox()).toEqual(before);
      await expect(card.getByLabel("Reason")).toBeFocused();

      await button(page, "Clear decided cards").click();
      await expect(page.getByRole("article")).toHaveCount(2);
      await expect(card.getByLabel("Reason")).toHaveValue("half a thou");
    });
  });
}

test("a second click never decides the next card", async ({ page, agent }) => {
  const ids = await holdThree(agent);
  await page.goto("/");
  await button(cardOf(page, ids[0]), "Approve").dblclick();
  await expect(page).toHaveTitle(/^\(2\)/);
  await page.mouse.down();
  await page.mouse.up();
  await expect(cardOf(page, ids[0]).getByRole("status")).toContainText(/^Approved by/);
  expect(await statesOf(agent, ids)).toEqual(["approved", "pending", "pending"]);
});

test("losing a race shows the winner's decision", async ({ page, agent, workspace }) => {
  const id = await agent.hold();
  await page.route(`**/firewall/approvals/${id}`, async (route) => {
    if (route.request().method() === "PATCH") await workspace.admin.reject(id, "Not today");
    await route.continue();
  });
  await page.goto("/");
  await button(page, "Approve").click();
  await expect(cardOf(page, id).getByRole("status")).toContainText(/^Already rejected by .*Not today/);
});

test("a decision that does not reach the server says so and keeps the reason", async ({ page, agent }) => {
  const id = await agent.hold();
  await page.goto("/");
  await page.route(`**/firewall/approvals/${id}`, (route) => route.abort());
  await page.getByLabel("Reason").fill("Checked the plan");
  await button(page, "Approve").click();
  await expect(cardOf(page, id).getByRole("alert")).toContainText("did not answer");
  await page.unrouteAll();
  await button(page, "Approve").click();
  await expect(cardOf(page, id).getByRole("status")).toContainText(/^Approved by .*Checked the plan/);
});

test("the queue works by keyboard, and a held key decides one card", async ({ page, agent }) => {
  const ids = await holdThree(agent);
  const { keyboard } = page;
  await page.goto("/");
  await expect(page.getByRole("article")).toHaveCount(3);
  await keyboard.type("aj");
  await expect(cardOf(page, ids[0])).toBeFocused();
  await keyboard.down("Control");
  await keyboard.down("Enter");
  await expect(cardOf(page, ids[0])).toContainText("Approved by");
  await cardOf(page, ids[1]).focus();
  await keyboard.down("Enter");
  await keyboard.up("Enter");
  await keyboard.up("Control");

  await keyboard.type("jkj");
  await keyboard.press("Tab");
  await keyboard.press("Tab");
  await keyboard.type("a rare jerk?");
  await keyboard.press("Escape");
  await keyboard.press("Control+.");
  await expect(cardOf(page, ids[2])).toContainText(/Rejected by .*a rare jerk\?/);
  expect(await statesOf(agent, ids)).toEqual(["approved", "pending", "rejected"]);

  await keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toBeVisible();
  await keyboard.press("Escape");
  await expect(cardOf(page, ids[2])).toBeFocused();
  await keyboard.type("/payments");
  await expect(page.getByText("No pending approval matches")).toBeVisible();
  await expect(page).toHaveURL(/q=payments/);
});

test.describe("on a touch screen", () => {
  test.use(PHONE);
  test("a tap shows the exact time, and approving takes a confirming tap", async ({ page, agent }) => {
    const id = await agent.hold();
    await page.goto("/");
    await cardOf(page, id).locator("time:visible").first().tap();
    await expect(page.getByRole("tooltip")).toContainText(/\d:\d\d:\d\d/);

    await button(page, "Approve").tap();
    await button(page, "Cancel").tap();
    expect((await agent.poll(id)).state).toBe("pending");
    await button(page, "Approve").tap();
    await button(page, "Confirm").tap();
    await expect(cardOf(page, id)).toContainText("Approved by");
  });
});

test("a vote that leaves the hold pending is counted, and not shown as an approval", async ({
  page,
  workspace,
}) => {
  await workspace.addRule({ ...HOLD_PROD_WRITES, approvals_required: 2 });
  const id = await (await workspace.addAgent()).hold();
  await page.goto(`/approvals/${id}`);
  await button(page, "Approve").click();
  await expect(cardOf(page, id)).toContainText("1 of 2 approvals");
  await expect(cardOf(page, id).getByRole("status")).toBeEmpty();
  await expect(page.getByRole("region", { name: "Timeline" })).toContainText("Vote from");
});

test("a filter keeps what it is given while scripts are late, and at once", async ({ page, agent }) => {
  await agent.hold(prodWrite({}, { agent_run_id: "r1" }));
  await page.route("**/_next/static/**/*.js", (route) => void setTimeout(() => route.continue(), 500));
  await page.goto("/", { waitUntil: "commit" });
  await page.getByLabel("Group by").selectOption("run");
  await expect(page.getByRole("region", { name: "Run r1" })).toBeVisible();

  const ticked = await page.getByLabel("Waiting for me").evaluate(async (box) => {
    box.click();
    await Promise.resolve();
    return box.checked;
  });
  expect(ticked).toBe(true);
  await expect(page).toHaveURL(/[?&]group=run&mine=1$/);
});
