import type { Browser } from "@playwright/test";
import { prodWrite } from "../support/agent";
import { HOLD_PROD_WRITES, type Workspace } from "../support/workspace";
import { button, cardOf, enter, expect, test, useSharedServer } from "./fixtures";

useSharedServer();

/** A developer with a browser of their own, at the queue. */
async function colleague(browser: Browser, workspace: Workspace) {
  const { email, cookie } = await workspace.addMember("developer");
  const page = await (await browser.newContext()).newPage();
  await enter(page, workspace, cookie);
  await page.goto(workspace.server.url);
  return { email, page };
}

test("three members: two of three, a refused self-review, and a veto", async ({
  browser,
  page,
  workspace,
}) => {
  const [second, third] = [await colleague(browser, workspace), await colleague(browser, workspace)];
  const reviewers = [workspace.email, second.email, third.email];
  await workspace.addRule({
    ...HOLD_PROD_WRITES,
    approvals_required: 2,
    reviewers,
    forbid_self_review: true,
  });
  const [agent, owned] = [
    await workspace.addAgent(),
    await workspace.addAgent({ owner_email: workspace.email }),
  ];
  const [passing, vetoed] = [await agent.hold(), await owned.hold()];
  await page.goto("/");

  await button(cardOf(page, passing), "Approve").click();
  await expect(button(cardOf(page, passing), "Voted")).toBeDisabled();
  await expect(cardOf(second.page, passing)).toContainText("1 of 2 approvals");
  await expect(cardOf(second.page, passing)).toContainText("Votes so far: admin");
  await expect(cardOf(page, vetoed)).toContainText("You own the key that made this call");
  await expect(button(cardOf(page, vetoed), "Approve")).toBeDisabled();
  await page.getByLabel("Waiting for me").check();
  await expect(page.getByText("Nothing is waiting for you")).toBeVisible();

  await button(cardOf(second.page, passing), "Approve").click();
  await expect(cardOf(third.page, passing)).toContainText("Approved by");
  expect(await agent.retry(passing)).toMatchObject({ verdict: "allow" });

  await button(cardOf(second.page, vetoed), "Approve").click();
  await expect(cardOf(third.page, vetoed)).toContainText("1 of 2 approvals");
  await button(cardOf(third.page, vetoed), "Reject").click();
  await expect(cardOf(second.page, vetoed)).toContainText("Rejected by");
  expect(await owned.retry(vetoed)).toMatchObject({ verdict: "deny" });
  for (const { page } of [second, third]) await page.context().close();
});

test("a run's forty holds are decided in bulk, and one that came later is not", async ({
  page,
  workspace,
  agent,
}) => {
  const hold = (n: number, agent_run_id = "r1") =>
    agent.hold(prodWrite({ sql: `statement ${n}` }, { agent_run_id }));
  const held = await Promise.all(Array.from({ length: 40 }, (_, n) => hold(n)));
  const elsewhere = await hold(0, "r2");
  await page.goto("/");
  await page.getByLabel("Group by").selectOption("run");
  const group = page.getByRole("region", { name: "Run r1" });
  await expect(group).toContainText("statement 39");

  const later = await hold(40);
  await expect(button(page, "Show 1 more")).toBeVisible();
  await group.getByLabel("Run r1").check();
  await button(group, "Approve 40").click();
  await workspace.admin.reject(held[0]);
  await button(page.getByRole("dialog"), "Approve 40 calls").click();

  await expect(group.getByText(/^Approved by/)).toHaveCount(39);
  await expect(page.locator(`[data-row="${held[0]}"]`)).toContainText("Already rejected");
  expect((await workspace.admin.list("firewall/approvals")).map(({ id }) => id)).toEqual([elsewhere, later]);
});

test("a grant runs out, and another is revoked", async ({ page, workspace }) => {
  await workspace.addRule({ ...HOLD_PROD_WRITES, allow_grants: true });
  const agent = await workspace.addAgent();
  const grants = page.getByRole("table", { name: "Active grants" });
  const grant = async (n: number) => {
    await button(cardOf(page, await agent.hold(prodWrite({ n }))), "Allow more…").click();
    await page.getByLabel("At most this many calls").fill("2");
    await button(page, "Approve and grant").click();
    await expect(grants).toContainText("0 of 2");
  };
  await page.goto("/");

  await grant(0);
  expect(await agent.evaluate(prodWrite({ n: 1 }))).toMatchObject({ reason_code: "granted" });
  await expect(grants).toContainText("1 of 2");
  expect(await agent.evaluate(prodWrite({ n: 2 }))).toMatchObject({ reason_code: "granted" });
  await expect(grants).toBeHidden();

  await grant(3);
  await button(grants, "Revoke").click();
  await button(page.getByRole("dialog"), "Revoke").click();
  // An open dialog hides the table's role too.
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(grants).toBeHidden();
  expect(await agent.evaluate(prodWrite({ n: 4 }))).toMatchObject({ verdict: "pending_approval" });
});
