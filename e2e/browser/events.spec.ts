import { prodWrite } from "../support/agent";
import { button, expect, test, useSharedServer } from "./fixtures";
import { inspect } from "./inspect";

useSharedServer();

test("events are filtered, charted and followed, and a shadow policy is enforced", async ({
  page,
  workspace,
  agent,
}) => {
  const { policy_id } = await workspace.addRule({
    label: "deny drops",
    tool_name_glob: "*.drop",
    verdict: "deny",
  });
  await agent.evaluate({ tool_name: "docs.read", agent_run_id: "r_1" });
  await agent.hold(prodWrite({}, { agent_run_id: "r_1" }));
  await agent.evaluate({ tool_name: "db.drop" });

  await page.goto("/events");
  await button(page, "Held").click();
  await button(page, "Denied").click();
  await expect(page).toHaveURL(/[?&]verdict=pending_approval%2Cdeny$/);
  await page.reload();
  await expect(page.locator("tbody tr")).toHaveText([/db.drop/, /db.write/]);
  const chart = page.getByRole("figure", { name: "Calls per hour" });
  await expect(chart.locator("figcaption li")).toHaveText(["Held 1", "Denied 1"]);
  await expect(chart.locator(".recharts-bar-rectangle path")).toHaveCount(2);
  await expect(page.getByRole("link", { name: "Make a rule from this call" }).first()).toHaveAttribute(
    "href",
    `/policies?new=1&tool=db.drop&policy=${policy_id}`,
  );

  await page.getByRole("link", { name: "r_1" }).click();
  await expect(page.getByRole("region", { name: "Run timeline" }).getByRole("listitem")).toHaveText([
    /docs.read/,
    /db.write/,
  ]);
  await button(page, "Tools").click();
  await expect(page.locator("tbody tr")).toHaveText([/deny drops/, /hold prod db writes/, /No rule/]);

  await workspace.admin.put(`firewall/policies/${policy_id}`, { shadow_mode: true });
  await button(page, "Shadow mode").click();
  await agent.evaluate(prodWrite({ sql: "shadowed" }));
  await expect(page.getByText("it would have held 1.")).toBeVisible();
  await inspect(page);
  await button(page, "Enforce").click();
  await expect(page.getByText("No policy is in shadow mode")).toBeVisible();
  expect(await agent.evaluate(prodWrite({ sql: "enforced" }))).toMatchObject({ verdict: "pending_approval" });
});
