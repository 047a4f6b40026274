import { prodWrite } from "../support/agent";
import { cardOf, expect, test, useSharedServer } from "./fixtures";

useSharedServer();

test("invisible characters and markup are drawn as text", async ({ page, agent }) => {
  const id = await agent.hold(
    prodWrite({ file: "a\u202Eb\u200Bc\u0000d", "na\u200Bme": "<img src=x onerror=alert(1)>" }),
  );
  await page.goto("/");
  const card = cardOf(page, id);
  await expect(card.locator("mark")).toHaveText(["U+202E", "U+200B", "U+0000", "U+200B"]);
  await expect(card).toContainText("<img src=x onerror=alert(1)>");
  await expect(card.locator("img")).toHaveCount(0);
  expect(await card.textContent()).not.toMatch(/[\p{Cf}\p{Cc}]/u);
});

test("numbers keep their digits, and text cannot pass for a number", async ({ page, agent }) => {
  await agent.hold(
    '{"tool_name":"db.write","arguments":{"connection":"prod","id":9007199254740993,"n":"5000","z":""}}',
  );
  await page.goto("/");
  await expect(page.getByRole("definition")).toHaveText(["prod", "9007199254740993", '"5000"', '""']);
});

test("masking and truncation are marked, and a justification is the agent's claim", async ({
  page,
  agent,
}) => {
  const secret = "c2VjcmV0LXRva2VuLWZvci10ZXN0cw";
  const masked = await agent.hold(
    prodWrite({ header: `Bearer ${secret}` }, { justification: `I was given Bearer ${secret}` }),
  );
  const cut = await agent.hold(prodWrite({ sql: "SELECT 1; ".repeat(2000) }));
  await page.goto("/");
  await expect(cardOf(page, masked)).toContainText("Credentials masked");
  await expect(cardOf(page, masked)).toContainText("The agent claims: I was given");
  await expect(cardOf(page, cut)).toContainText("Cut short");
  expect(await page.content()).not.toContain(secret);
});
