import { describe, expect } from "vitest";
import { test } from "../support/fixtures";

const deny = (label, more = {}) => ({ label, tool_name_glob: label, verdict: "deny", ...more });
const documentOf = async (workspace) =>
  workspace.admin.get(`firewall/policies/${await workspace.policyId()}/document`);
const orderOf = async (workspace) => (await documentOf(workspace)).policy.rules.map((rule) => rule.label);

describe("a new rule", () => {
  test("goes where it takes effect when asked to, and keeps the default priority otherwise", async ({
    workspace,
  }) => {
    const agent = await workspace.addAgent();
    const search = { tool_name: "search", cost_cents: 700, agent_run_id: "run" };
    await workspace.addRule({ label: "allow", tool_name_glob: "search", verdict: "allow" });
    const cap = { verdict: "cap_cost", cap_cost_cents: 100 };
    expect((await workspace.addRule({ ...cap, label: "last" })).priority).toBe(100);
    expect((await agent.evaluate(search)).verdict).toBe("allow");

    await workspace.addRule({ ...cap, label: "placed", position: "auto" });
    expect(await orderOf(workspace)).toEqual(["placed", "allow", "last"]);
    expect((await agent.evaluate(search)).reason_code).toBe("cost_cap");
  });

  test.for([100, 2 ** 31 - 1, -(2 ** 31)])(
    "takes any position among rules of priority %i, as one version",
    async (priority, { workspace }) => {
      for (const label of "abc") await workspace.addRule(deny(label, { priority }));
      const { version } = await documentOf(workspace);
      for (const [label, position] of [
        ["x", 2],
        ["y", 1],
        ["z", 99],
      ])
        await workspace.addRule(deny(label, { position }));
      expect((await orderOf(workspace)).join("")).toBe("yaxbcz");
      expect((await documentOf(workspace)).version).toBe(version + 3);
    },
  );

  test("from a preset goes above an allow, and never above a deny", async ({ workspace, admin }) => {
    const agent = await workspace.addAgent();
    await workspace.addRule(deny("*.refund"));
    await workspace.addRule({ verdict: "allow" });
    await admin.post(`firewall/policies/${await workspace.policyId()}/presets`, {
      preset: "payments",
      position: "auto",
    });
    const verdictOf = async (tool_name) =>
      (await agent.evaluate({ tool_name, arguments: { amount: 500 } })).verdict;
    expect(await verdictOf("card.charge")).toBe("pending_approval");
    expect(await verdictOf("card.refund")).toBe("deny");
  });
});

describe("moving a rule", () => {
  test("makes one version that gives both positions, and moves sent at once all succeed", async ({
    workspace,
    admin,
  }) => {
    const ids = {};
    for (const label of "abcd") ids[label] = (await workspace.addRule(deny(label))).id;
    const move = (label, above) =>
      admin.post(`firewall/rules/${ids[label]}/move`, { before_rule_id: ids[above] ?? null });
    const { id, version } = await documentOf(workspace);

    expect(await move("d", "b")).toEqual({ policy_id: id, version: version + 1, position: 2 });
    expect((await admin.list(`firewall/policies/${id}/versions`))[0].changes[0]).toMatchObject({
      name: "d",
      before: { position: 4 },
      after: { position: 2 },
    });
    expect((await move("d", "b")).version).toBe(version + 1);

    await Promise.all([move("a", null), move("c", "d")]);
    expect((await orderOf(workspace)).join("")).toBe("cdba");
  });

  test("above one that is gone changes nothing", async ({ workspace, admin }) => {
    const [gone, , last] = [
      await workspace.addRule(deny("a")),
      await workspace.addRule(deny("b")),
      await workspace.addRule(deny("c")),
    ];
    await admin.delete(`firewall/rules/${gone.id}`);
    expect(
      (await admin.send("POST", `firewall/rules/${last.id}/move`, { before_rule_id: gone.id })).status,
    ).toBe(409);
    expect(await orderOf(workspace)).toEqual(["b", "c"]);
  });
});

test("deleting a rule that was edited since it was read is refused", async ({ workspace, admin }) => {
  const { id, version } = await workspace.addRule(deny("a"));
  await admin.put(`firewall/rules/${id}`, { notes: "Keep this." });
  expect((await admin.send("DELETE", `firewall/rules/${id}?version=${version}`)).status).toBe(409);
  await admin.delete(`firewall/rules/${id}?version=${version + 1}`);
  expect(await orderOf(workspace)).toEqual([]);
});

test("the tester places a draft as saving would, and previews its card in shadow mode too", async ({
  workspace,
  admin,
}) => {
  const { policy_id } = await workspace.addRule({ verdict: "allow" });
  await admin.put(`firewall/policies/${policy_id}`, { shadow_mode: true });
  const rule = { verdict: "pending_approval", show_args: ["$.amount", "$.custmer"], notes: "Check it." };
  const trial = await admin.post("firewall/test", {
    policy_id,
    tool_name: "pay",
    arguments: { amount: 5, customer: "c1" },
    draft: { rule, position: "auto" },
  });
  expect(trial).toMatchObject({
    verdict: "audit",
    card: { notes: "Check it.", shown_args: [{ path: "$.amount", json: "5" }], missing_paths: ["$.custmer"] },
  });
});
