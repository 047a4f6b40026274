import { PASSWORD } from "../support/member";
import { startReader, type Reader } from "../support/tutorial";
import { button, cardOf, expect, navLink, test as base } from "./fixtures";

const test = base.extend<{ reader: Reader }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  reader: async ({}, use) => {
    const reader = await startReader();
    await use(reader);
    await reader.stop();
  },
});

test("the tutorial works as it is written", async ({ page, reader }) => {
  const { label } = reader;
  const dialog = page.getByRole("dialog");
  const cardFor = ({ output }: { output: string }) => cardOf(page, /approvals\/(\w+)/.exec(output)![1]);

  async function copySecret(placeholder: string) {
    await expect(button(dialog, label("Done"))).toBeVisible();
    reader.paste(placeholder, await dialog.locator("pre").first().innerText());
    await button(dialog, label("Done")).click();
  }

  await test.step("install", reader.install);

  await test.step("start the server", async () => {
    const server = await reader.run({ leaveRunning: true });
    await page.goto(/\S+\/setup#\S+/.exec(server.output)![0]);
    await page.getByLabel(label("Workspace name")).fill("Shop");
    await page.getByLabel(label("Email")).fill("admin@example.com");
    await page.getByLabel(label("Password")).fill(PASSWORD);
    await button(page, label("Create workspace")).click();
    await expect(page.getByText(label("Nothing is waiting for you"))).toBeVisible();
  });

  await test.step("connect an agent", async () => {
    await navLink(page, label("Connect")).click();
    await button(page, label("New key")).click();
    await dialog.getByLabel(label("Name")).fill("shop-agent");
    await button(dialog, label("Create key")).click();
    await copySecret("YOUR_KEY");
    reader.save("js");
    await reader.run();
  });

  await test.step("write a rule", async () => {
    reader.save("yaml");
    await reader.run();
  });

  await test.step("apply it", async () => {
    await navLink(page, label("Settings")).click();
    await button(page, label("Tokens")).click();
    await button(page, label("New token")).click();
    await dialog.getByLabel(label("Name"), { exact: true }).fill("terminal");
    await dialog.getByRole("checkbox", { name: label("manage") }).check();
    await button(dialog, label("Create token")).click();
    await copySecret("YOUR_TOKEN");
    await reader.run();
  });

  await test.step("approve a call", async () => {
    const agent = await reader.run({ leaveRunning: true });
    await navLink(page, label("Approvals")).click();
    const card = cardFor(agent);
    for (const fact of ["discounts.give", "hold discounts above 20%", "C-3", /percent\W*50/]) {
      await expect(card).toContainText(fact);
    }
    expect(agent.output).not.toContain("Discount given");
    await button(card, label("Approve")).click();
    await reader.finish(agent);
  });

  await test.step("reject a call", async () => {
    const agent = await reader.run({ leaveRunning: true });
    const card = cardFor(agent);
    await card.getByLabel(label("Reason")).fill("Already had one");
    await button(card, label("Reject")).click();
    await reader.finish(agent);
    await reader.run();

    await navLink(page, label("Audit")).click();
    const entries = page.getByRole("list", { name: "Audit entries" });
    await expect(entries.getByText(label("Hold approved"))).toHaveCount(1);
    await expect(entries.getByText(label("Hold rejected"))).toHaveCount(1);
  });

  expect(reader.unchecked()).toEqual([]);
});
