import { expect } from "vitest";
import { prodWrite } from "../support/agent";
import { test, times } from "../support/fixtures";

test("members are told the email of whoever decided, and agents are not", async ({
  workspace,
  admin,
  agent,
}) => {
  const id = await agent.hold();
  const by = { email: workspace.email };
  expect(await admin.approve(id)).toMatchObject({ decided_by: by, votes: [{ by }] });
  expect(JSON.stringify(await agent.poll(id))).not.toContain(`"email"`);
});

test("a grant says how many others cover the same calls, and stays on its approval", async ({
  workspace,
  admin,
  agent,
  rule,
}) => {
  await admin.put(`firewall/rules/${rule.id}`, { allow_grants: true });
  const ids = await times(3, (n) =>
    agent.hold(prodWrite({ n }, n === 2 ? { conversation_id: "other" } : {})),
  );
  const grants = [];
  for (const id of ids) {
    const body = { decision: "approved", grant: { minutes: 5 } };
    grants.push((await admin.call("PATCH", `firewall/approvals/${id}`, body)).grant);
  }
  const others = async () =>
    (await admin.list("firewall/grants")).sort((a, b) => a.id - b.id).map((grant) => grant.other_grants);
  expect(await others()).toEqual([1, 1, 0]);

  await admin.delete(`firewall/grants/${grants[0].id}`);
  expect(await others()).toEqual([0, 0]);
  expect((await admin.get(`firewall/approvals/${ids[0]}`)).grant).toMatchObject({
    ended_reason: "revoked",
    granted_by_email: workspace.email,
  });
});
