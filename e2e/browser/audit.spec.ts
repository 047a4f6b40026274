import { cliJson } from "../support/cli";
import { sql } from "../support/storage";
import { button, expect, test, useSharedServer } from "./fixtures";

useSharedServer();

test("checking again shows an entry that was altered in the database", async ({
  page,
  server,
  workspace,
}) => {
  await page.goto("/audit");
  await expect(page.getByText("Chain intact and signed")).toBeVisible();
  await sql(
    server.env,
    `UPDATE "AuditEntry" SET "detailsJson" = '{"a":1}' WHERE seq = 1 AND "workspaceId" = ${workspace.id}`,
  );
  await button(page, "Check again").click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("Entry 1 was altered.");
});

test("both downloads verify with the key that the Audit page shows", async ({ page, workspace }) => {
  await page.goto("/audit");
  await expect(page.getByText("Chain intact and signed")).toBeVisible();
  await button(page, "Export and verify").click();
  const key = await page.getByRole("region", { name: "Public key" }).locator("pre").innerText();

  for (const format of ["JSONL", "CSV"]) {
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: `Download ${format}` }).click();
    const args = ["audit", "verify", await (await download).path(), "--public-key", key];
    expect(await cliJson(args, {})).toMatchObject({ ok: true, workspace_id: workspace.id });
  }
});
