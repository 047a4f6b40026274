import type { Page } from "@playwright/test";
import { button, cardOf, expect, PHONE, test, useSharedServer } from "./fixtures";
import { inspect } from "./inspect";

useSharedServer();

const SMALL_PHONE = { width: 375, height: 667 };
const call = (tool_name, args) => ({ tool_name, arguments: args });
const workflow = (branch, minutes) => `on: ${branch}\njobs:\n  deploy:\n    timeout: ${minutes}\n`;

const PAYMENT = call("payments.refund", { order: "A-1042", amount: 249, currency: "EUR" });
const SQL = call("db.write", {
  connection: "prod",
  sql: "UPDATE orders SET status = 'refunded' WHERE id = 1042",
});
const COMMAND = call("Bash", {
  command: 'git commit --amend -m "Retry uploads" && git push --force origin main',
});
const EDIT = call("Edit", {
  file_path: "deploy.yml",
  old_string: workflow("main", 10),
  new_string: workflow("fix", 30),
  replace_all: true,
});
const MESSAGE = call("email.send", {
  body: "<b>Sorry</b> for the second charge.\u202E It will be back within five days.",
  subject: "Your refund",
  bcc: "archive@example.net",
  to: ["customer@example.com"],
});

const HOLD = { verdict: "pending_approval", show_args: ["$"] };
const RULES = [
  {
    label: "force pushes",
    tools: ["Bash"],
    args_match: { clauses: [{ path: "$", op: "risk", value: "force_pushes" }] },
  },
  { label: "changes that need a second look", tools: ["payments.*", "db.*", "Edit", "email.*"] },
];

async function addAgent(workspace) {
  for (const rule of RULES) await workspace.addRule({ ...HOLD, ...rule });
  return workspace.addAgent();
}

/** Each is known by a word that only it has. Their scripts wait for `arrive`, which may also drop them. */
async function watchLibraries(page: Page, arrive = async (_name: string) => true) {
  const asked = new Set<string>();
  await page.route("**/_next/static/**/*.js", async (route) => {
    const response = await route.fetch();
    const source = await response.text();
    const name = source.includes("oneChangePerToken")
      ? "diff"
      : source.includes("beginKeywords") && "lowlight";
    if (name) asked.add(name);
    await (!name || (await arrive(name)) ? route.fulfill({ response }) : route.abort());
  });
  return asked;
}

test.describe("on a small phone", () => {
  test.use({ ...PHONE, viewport: SMALL_PHONE });

  test("each usual card fits the first screen, and fetches only the library it needs", async ({
    page,
    workspace,
  }) => {
    const agent = await addAgent(workspace);
    const asked = await watchLibraries(page);
    await workspace.admin.reject(await agent.hold(call("db.write", {})));
    await page.goto("/");
    const usual = [
      [PAYMENT, []],
      [MESSAGE, []],
      [EDIT, ["diff"]],
      [SQL, ["diff", "lowlight"]],
      [COMMAND, ["diff", "lowlight"]],
    ] as const;
    for (const [held, libraries] of usual) {
      const run = { agent_run_id: `run-${held.tool_name}` };
      await agent.evaluate({ tool_name: "orders.lookup", ...run });
      const call_context =
        held === COMMAND || held === EDIT ? { cwd: "/work/app", project_root: "/work/app" } : undefined;
      const id = await agent.hold({ ...held, ...run, call_context });
      const card = cardOf(page, id);
      await expect(card).toContainText("Earlier in this run: orders.lookup");
      await expect.poll(() => [...asked]).toEqual(libraries);
      await expect(card, held.tool_name).toBeInViewport({ ratio: 1 });
      if (held === MESSAGE) await expect(card).toContainText("This rule’s last 2: 1 approved, 1 rejected");
      await workspace.admin.approve(id);
      await button(page, "Clear decided cards").click();
      await page.evaluate(() => scrollTo(0, 0));
    }
    // Where a notification leads.
    const linked = await agent.hold({
      ...call("Edit", { ...EDIT.arguments, file_path: "test.yml" }),
      agent_run_id: "run-Edit",
    });
    await page.goto(`/approvals/${linked}`);
    await expect(cardOf(page, linked)).toBeInViewport({ ratio: 1 });
  });
});

test("values are drawn by kind, as text, with the raw value a tap away", async ({ page, workspace }) => {
  const agent = await addAgent(workspace);
  const cards = [];
  const blanks = call("Edit", { old_string: "\tgo", new_string: "  go" });
  const disguised = call("db.write", { sql: `SELECT\u00a0א, ב --${" ".repeat(200)}FROM t\nLIMIT 1` });
  for (const held of [EDIT, COMMAND, MESSAGE, blanks, disguised])
    cards.push(cardOf(page, await agent.hold(held)));
  const [edit, command, message, indent, sql] = cards;
  await page.goto("/");

  await expect(edit.locator("[data-line]:visible")).toHaveText([
    ...["−on: main", "+on: fix", "jobs:"],
    ...["deploy:", "− timeout: 10", "+ timeout: 30"],
  ]);
  await expect(edit.locator("ins [data-style]")).toHaveText(["fix", "30"]);
  await expect(edit.getByRole("term")).toHaveText(["file_path", "replace_all"]);
  await expect(indent).toContainText("Only whitespace changes.");
  await expect(indent.locator("del .shown-tab, ins .shown-spaces")).toHaveCount(2);
  await expect(command.locator("strong")).toHaveText("git push --force origin main");
  await expect(command.locator("[data-style=string]")).toHaveText('"Retry uploads"');
  await expect(message.getByRole("term")).toHaveText(["to", "bcc", "subject"]);
  await expect(message.getByRole("figure")).toContainText("<b>Sorry</b> for the second charge.U+202E It");
  await expect(sql.getByRole("figure")).toContainText("SELECTU+00A0א");
  await expect(sql.locator(".line-start")).toHaveCount(2);
  const [first, second] = await Promise.all(
    ["א", "ב"].map((word) => sql.getByText(word, { exact: true }).boundingBox()),
  );
  expect(first.x).toBeLessThan(second.x);
  await inspect(page);

  await button(edit, "Raw").click();
  await expect(edit.getByRole("term")).toHaveText(Object.keys(EDIT.arguments));
});

test("a library that is late moves nothing, and one that fails leaves the text", async ({
  page,
  workspace,
}) => {
  const agent = await addAgent(workspace);
  // Aligned, its many small changes would take more room than the folded whole.
  const lines = (word) => Array.from({ length: 90 }, (_, n) => `${n % 9 ? "line" : word} ${n}`).join("\n");
  const scattered = call("Edit", { old_string: lines("old"), new_string: lines("new") });
  const cards = [];
  for (const held of [EDIT, scattered, SQL]) cards.push(cardOf(page, await agent.hold(held)));
  const [edit, long, sql] = cards;
  let release;
  const released = new Promise<boolean>((resolve) => (release = resolve));
  const asked = await watchLibraries(page, async (name) => name === "diff" && released);
  await page.goto("/");
  await expect(edit.locator("del:visible")).toHaveCount(4);
  await expect.poll(() => asked.size).toBe(2);
  const place = await button(sql, "Approve").boundingBox();

  release(true);
  await expect(edit.locator("del:visible")).toHaveCount(2);
  expect(await button(sql, "Approve").boundingBox()).toEqual(place);
  await expect(long).toContainText("lines not shown");
  await button(long, "Show all").click();
  await expect(long.locator("del")).toHaveCount(10);
  await expect(sql.getByRole("figure")).toContainText(SQL.arguments.sql);
  await expect(sql.locator("[data-style]")).toHaveCount(0);
});
