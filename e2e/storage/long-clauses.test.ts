import { expect } from "vitest";
import { sharedServer, test, times } from "../support/fixtures";
import { sql } from "../support/storage";

const ADDRESSES = Array.from({ length: 5000 }, (_, n) => `customer-${n}@example.com`);
const CLAUSES = [
  { path: "$.to", op: "in", value: ADDRESSES },
  { path: "$.size", op: "gt", value: 5 },
];

test("a long list is stored once, shown as it was at each hold, and left out of brief replies", async ({
  workspace,
  admin,
}) => {
  const rule = await workspace.addRule({
    label: "customers",
    verdict: "pending_approval",
    args_match: { clauses: CLAUSES },
  });
  const agent = await workspace.addAgent();
  const hold = (n: number, size: unknown) =>
    agent.hold({ tool_name: "mail", arguments: { to: ADDRESSES[n], size } });
  const [sure] = await times(10, (n) => hold(n, 6));
  const unsure = await hold(0, "large");
  await admin.delete(`firewall/rules/${rule.id}`);

  const rowsOf = (table: string) =>
    sql(sharedServer.env, `SELECT * FROM "${table}" WHERE "workspaceId" = ${workspace.id}`);
  expect(await rowsOf("ClauseSet")).toHaveLength(1);
  expect(JSON.stringify(await rowsOf("Approval")).length).toBeLessThan(11 * 2500);

  const withResults = (...results: string[]) => CLAUSES.map((each, at) => ({ ...each, result: results[at] }));
  expect((await agent.poll(sure)).matched_clauses).toEqual(withResults("true", "true"));
  const last = (await admin.get("firewall/approvals?state=all&limit=1")).data[0];
  expect(last).toMatchObject({ id: unsure, matched_clauses: withResults("true", "cannot_tell") });

  const brief = { ...last, matched_clauses: [] };
  const page = await admin.send("GET", "firewall/approvals?brief=true");
  expect(page.text.length).toBeLessThan(11 * 2500);
  expect(page.body.data.at(-1)).toEqual(brief);
  expect(await admin.get(`firewall/approvals/${unsure}?brief=true`)).toMatchObject(brief);
  const bulk = await admin.post("firewall/approvals/bulk?brief=true", { ids: [sure], decision: "approved" });
  expect(bulk.data).toMatchObject([{ approval: { state: "approved", matched_clauses: [] } }]);
});
