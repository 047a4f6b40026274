import { describe, expect } from "vitest";
import { prodWrite } from "../support/agent";
import { test, times } from "../support/fixtures";
import { HOLD_PROD_WRITES } from "../support/workspace";

const deny = (label) => ({ label, tool_name_glob: label, verdict: "deny" });
const apply = (admin, rules, options = {}) =>
  admin.post("firewall/policies/apply", { policy: { name: "Files", rules }, ...options });
const rulesOf = async (admin, id, query = "") =>
  (await admin.get(`firewall/policies/${id}/document${query}`)).policy.rules;
const labels = (rules) => rules.map((rule) => rule.label);
const summary = ({ changes }) => changes.map(({ kind, name }) => `${kind} ${name}`);

describe("applying a document", () => {
  test("shows the diff first, and changes nothing the second time", async ({ admin }) => {
    const rules = [deny("a"), deny("b")];
    expect(summary(await apply(admin, rules, { dry_run: true }))).toEqual([
      "added Files",
      "added a",
      "added b",
    ]);
    expect(await admin.list("firewall/policies")).toEqual([]);

    const { policy_id } = await apply(admin, rules);
    const entries = await admin.list("audit");
    expect(await apply(admin, rules)).toEqual({ policy_id, version: 1, changed: false, changes: [] });
    expect(await admin.list("audit")).toEqual(entries);
  });

  test("runs rules in the order listed, and keeps the ids that it can", async ({ admin }) => {
    const { policy_id: id } = await apply(admin, ["a", "b", "c"].map(deny));
    const [a] = await rulesOf(admin, id);
    const inserted = await apply(admin, [{ ...deny("a"), verdict: "allow" }, deny("new"), deny("c")]);
    expect(summary(inserted)).toEqual(["added new", "changed a", "removed b"]);
    expect(await rulesOf(admin, id)).toMatchObject([
      { id: a.id, verdict: "allow" },
      { label: "new" },
      { label: "c" },
    ]);

    const swapped = await apply(admin, [{ ...deny("a"), verdict: "allow" }, deny("c"), deny("new")]);
    expect(swapped.changes).toMatchObject([{ after: { rule_order: ["a", "c", "new"] } }]);
    expect(labels(await rulesOf(admin, id))).toEqual(["a", "c", "new"]);
  });

  test("is all or nothing, and leaves a default policy the default", async ({ admin }) => {
    const { policy_id: id } = await apply(admin, [deny("a")]);
    await admin.put(`firewall/policies/${id}`, { is_default: true });
    await expect(apply(admin, [deny("b"), { verdict: "maybe" }])).rejects.toThrow(
      /400.*policy\.rules\[1\]\.verdict/,
    );
    expect(labels(await rulesOf(admin, id))).toEqual(["a"]);
    await apply(admin, [deny("b")]);
    expect((await admin.get(`firewall/policies/${id}`)).is_default).toBe(true);
  });
});

test("of editors who start from one version, one wins", async ({ admin }) => {
  const { policy_id: id, version } = await apply(admin, ["a", "b"].map(deny));
  const [a, b] = await rulesOf(admin, id);
  const save = (index) =>
    admin.send("POST", "firewall/policies/apply", {
      policy: { name: "Files", rules: [deny(`r${index}`)] },
      version,
    });
  expect((await times(5, save)).map((reply) => reply.status).sort()).toEqual([200, 409, 409, 409, 409]);
  const late = await admin.send("POST", `firewall/policies/${id}/order`, { rule_ids: [b.id, a.id], version });
  expect(late.body.error.code).toBe("stale_version");
});

test("every version can be read, compared and brought back", async ({ workspace, admin, rule, agent }) => {
  const id = await workspace.policyId();
  const other = await workspace.addRule({ label: "allow writes", tool_name_glob: "db.*", verdict: "allow" });
  await admin.post(`firewall/policies/${id}/order`, { rule_ids: [other.id, rule.id] });
  expect((await agent.evaluate(prodWrite())).verdict).toBe("allow");
  await admin.delete(`firewall/rules/${rule.id}`);

  const versions = await admin.list(`firewall/policies/${id}/versions`);
  expect(versions.map(summary)).toEqual([
    [`removed ${rule.label}`],
    [`changed ${rule.label}`],
    ["added allow writes"],
    [`added ${rule.label}`],
    ["added Production"],
  ]);
  expect(labels(await rulesOf(admin, id, "?version=3"))).toEqual([rule.label, "allow writes"]);
  expect(await admin.post(`firewall/policies/${id}/restore`, { to_version: 3 })).toMatchObject({
    version: 6,
  });
  expect((await agent.evaluate(prodWrite())).verdict).toBe("pending_approval");
});

test("every preset can be previewed, and added twice is added once", async ({ workspace, admin }) => {
  const path = `firewall/policies/${await workspace.policyId()}/presets`;
  for (const { id: preset, rules } of await admin.list("firewall/presets")) {
    expect((await admin.post(path, { preset, dry_run: true })).changes).toHaveLength(rules.length);
    expect((await admin.post(path, { preset })).changed).toBe(true);
    expect((await admin.post(path, { preset })).changed).toBe(false);
  }
});

test("the tester judges an unsaved draft and stores nothing", async ({ admin, rule }) => {
  const call = { ...prodWrite(), policy_id: rule.policy_id };
  expect(await admin.post("firewall/test", call)).toMatchObject({
    verdict: "pending_approval",
    rules: [{ result: "fired" }],
  });

  const args_match = { clauses: [{ path: "$.connection", op: "eq", value: "live" }] };
  const tried = await admin.post("firewall/test", {
    ...call,
    draft: { rule_id: rule.id, rule: { ...HOLD_PROD_WRITES, args_match } },
  });
  expect(tried).toMatchObject({
    verdict: "audit",
    rules: [{ result: "no_match", clauses: [{ result: "false" }] }],
  });
  expect([await admin.list("firewall/events"), await admin.list("firewall/approvals")]).toEqual([[], []]);
});
