import { startMailServer } from "../support/mail-server";
import { startServer } from "../support/server";
import { addWorkspace, HOLD_PROD_WRITES, setUpOwner } from "../support/workspace";
import { button, cardOf, expect, signInAs, test } from "./fixtures";
import { inspect } from "./inspect";

test("a mail's link leads through sign-in to the card, and the console shows how mail fares", async ({
  page,
}) => {
  const mail = await startMailServer();
  const server = await startServer({ env: mail.env });
  try {
    const owner = await setUpOwner(server);
    const workspace = await addWorkspace(server, owner, { name: "Payments" });
    await workspace.addRule(HOLD_PROD_WRITES);
    const agent = await workspace.addAgent();
    const id = await agent.hold();

    await page.setContent((await mail.mailTo(owner.email, id)).html);
    await page.getByRole("link", { name: "Review the call" }).click();
    await signInAs(page, owner.email);
    await expect(cardOf(page, id)).toContainText("db.write");
    await expect(page.getByText("Payments").first()).toBeVisible();
    expect(await agent.poll(id)).toMatchObject({ state: "pending" });

    await page.goto(`${server.url}/?workspace=${workspace.id}`);
    await button(page, "Account").click();
    await page.getByRole("menuitem", { name: "Notifications" }).click();
    const dialog = page.getByRole("dialog");
    await button(dialog, "Email me a test").click();
    await expect(dialog).toContainText(`The mail server took the test for ${owner.email}.`);
    await dialog.getByRole("checkbox", { name: "Email" }).uncheck();
    await dialog.getByRole("checkbox", { name: "Quiet hours" }).check();
    await dialog.getByLabel("From").fill("21:30");
    await dialog.getByLabel("Time zone").selectOption("Asia/Tokyo");
    await button(dialog, "Save").click();
    await expect(dialog.getByText("Saved")).toBeVisible();
    expect(await workspace.admin.get("notifications")).toMatchObject({
      channels: ["push"],
      quiet_hours: { from: "21:30", until: "07:00", time_zone: "Asia/Tokyo" },
    });
    await button(dialog, "Close").click();

    await page.getByRole("link", { name: "Set up notifications" }).click();
    await expect(page.getByText("Holds reach nobody. They expire")).toBeVisible();
    await expect(page.getByText(`Links in emails lead to ${server.url}`)).toBeVisible();
    mail.beforeRecipient.set(owner.email, () => "451 Mailbox busy");
    await button(page, "Email me a test").click();
    await expect(page.getByText("Not sent: the mail server answered 451 Mailbox busy.")).toBeVisible();
    await expect(page.getByRole("list", { name: "Channels" })).toContainText("Failing");
    await inspect(page);

    mail.beforeRecipient.set("typo@example.com", () => "550 No such user");
    for (const email of ["typo@example.com", "new@example.com"])
      await (await workspace.session()).post("invitations", { email, role: "reviewer" });
    await page.goto(`${server.url}/settings?tab=members&workspace=${workspace.id}`);
    await expect(page.getByRole("table", { name: "Invitations" })).toContainText(
      /typo@.*Not sent: the mail server answered 550.*new@.*Sent by email/,
    );
  } finally {
    await Promise.all([server.stop(), mail.stop()]);
  }
});
