import fc from "fast-check";
import { prodWrite } from "../support/agent";
import { HOLD_PROD_WRITES } from "../support/workspace";
import { button, cardOf, expect, test, useSharedServer } from "./fixtures";

useSharedServer();

const SEED = Number(process.env.PROSE_SEED ?? 1);
const SCROLL_KEYS = ["PageDown", "PageUp", "Home", "End", "ArrowDown"];

const prose = fc
  .array(
    fc.tuple(
      fc.oneof(fc.lorem({ maxCount: 1 }), fc.constantFrom("ask", "Jack", "okay", "a", "rather", "check")),
      fc.constantFrom(" ", " ", ", ", ". ", "!\n"),
    ),
    { minLength: 2, maxLength: 3 },
  )
  .map((words) => words.flat().join(""));

const step = fc.record({
  /** Where the reviewer's focus is when they start to type. */
  focus: fc.constantFrom("Reason", "Reason", "Approve", "Reject", "Allow more…", "card"),
  card: fc.nat(),
  /** What happens to that card between the two halves of the sentence. */
  event: fc.constantFrom("approved", "rejected", "withdrawn", "nothing"),
  sentence: fc.tuple(prose, prose),
  scroll: fc.constantFrom(...SCROLL_KEYS),
  wheel: fc.integer({ min: -900, max: 900 }),
});

test(`prose and scrolling decide nothing while holds come and go (seed ${SEED})`, async ({
  page,
  workspace,
}) => {
  const rule = { ...HOLD_PROD_WRITES, show_args: ["$"], allow_grants: true };
  await workspace.addRule({ ...rule, tool_name_glob: "db.brief", timeout_seconds: 2 });
  await workspace.addRule(rule);
  const agent = await workspace.addAgent();
  let count = 0;
  const hold = (fields = {}) => agent.hold(prodWrite({ n: count++ }, fields));
  const open = [await hold(), await hold(), await hold(), await hold()];
  const writes: string[] = [];
  page.on("request", (request) => request.method() === "GET" || writes.push(request.url()));
  await page.goto("/");

  const brief = cardOf(page, await hold({ tool_name: "db.brief" }));
  await brief.getByLabel("Reason").pressSequentially("No, please ");
  await expect(brief).toContainText("Expired");
  await page.keyboard.type("check the amount first");

  const approvedByOthers: string[] = [];
  for (const { focus, card, event, sentence, scroll, wheel } of fc.sample(step, {
    seed: SEED,
    numRuns: 16,
  })) {
    const id = open[card % open.length];
    const target = cardOf(page, id);
    await (
      focus === "card" ? target : focus === "Reason" ? target.getByLabel(focus) : button(target, focus)
    ).focus();
    await page.keyboard.type(sentence[0]);
    if (event !== "nothing") {
      if (event === "withdrawn") await agent.post(`approvals/${id}/cancel`);
      else await workspace.admin.call("PATCH", `firewall/approvals/${id}`, { decision: event });
      if (event === "approved") approvedByOthers.push(id);
      open.splice(open.indexOf(id), 1, await hold());
      await expect(target.locator("[role=status]")).not.toBeEmpty();
    }
    await page.keyboard.press(scroll);
    await page.mouse.wheel(0, wheel);
    await page.keyboard.type(sentence[1]);
    expect(writes).toEqual([]);
    await page.keyboard.press("Escape");
    await expect(page.getByRole("dialog")).toBeHidden();
  }

  const approved = await workspace.admin.list("firewall/approvals?state=approved");
  expect(approved.map(({ id }) => id).sort()).toEqual(approvedByOthers.sort());
  expect(await workspace.admin.list("firewall/approvals")).toHaveLength(open.length);
});
