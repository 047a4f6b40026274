import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished } from "vitest";
import { prodWrite } from "../support/agent";
import { runCli } from "../support/cli";
import { sharedServer, test } from "../support/fixtures";
import { HOLD_PROD_WRITES } from "../support/workspace";

const confirming = (value = "ask") => ({ "x-holdpoint-confirm": value });
const UNREVIEWED = "1 tool of 1 key would run unreviewed";

describe("a change that lets more through is held back until it is confirmed", () => {
  const policy = ({ rule }) => `firewall/policies/${rule.policy_id}`;
  const allow = { tool_name_glob: "db.*", verdict: "allow" };
  const changes = {
    "unticking Default": (given) => ["PUT", policy(given), { is_default: false }],
    "unticking Enabled": (given) => ["PUT", policy(given), { enabled: false }],
    "shadow mode": (given) => ["PUT", policy(given), { shadow_mode: true }],
    "deleting the policy": (given) => ["DELETE", policy(given)],
    "restoring a version": (given) => ["POST", `${policy(given)}/restore`, { to_version: 1 }],
    "an empty default": () => ["POST", "firewall/policies", { name: "New", is_default: true }],
    "deleting the rule": ({ rule }) => ["DELETE", `firewall/rules/${rule.id}`],
    "an allow above": ({ rule }) => [
      "POST",
      "firewall/rules",
      { ...allow, policy_id: rule.policy_id, priority: 1 },
    ],
    reordering: async ({ workspace, rule }) => {
      const rule_ids = [(await workspace.addRule(allow)).id, rule.id];
      return ["POST", `${policy({ rule })}/order`, { rule_ids }];
    },
    "moving the key": async ({ workspace, agent }) => {
      const { id } = await workspace.admin.post("firewall/policies", { name: "Lax" });
      return ["PUT", `keys/${agent.keyId}`, { policy_id: id }];
    },
  };
  test.for(Object.keys(changes))("%s", async (name, { workspace, admin, rule, agent }) => {
    await agent.hold();
    const [method, path, body] = await changes[name]({ workspace, rule, agent });
    const log = await admin.list("audit");

    const refused = await admin.send(method, path, body, confirming());
    expect(refused.status).toBe(409);
    const { losses, digest } = refused.body.error.metadata.weakening;
    expect(losses).toMatchObject([
      { summary: UNREVIEWED, tools: { first: ["db.write"] }, keys: { first: ["deploy-bot"] } },
    ]);
    expect(await admin.list("audit")).toEqual(log);
    await agent.hold(prodWrite({ row: 1 }));

    await admin.call(method, path, body, confirming(digest));
    expect((await agent.evaluate(prodWrite({ row: 2 }))).verdict).toMatch(/allow|audit/);
  });
});

test("so are a renamed server, a loosened or removed skill, and callbacks", async ({
  workspace,
  admin,
  agent,
}) => {
  await agent.hold();
  const server = await admin.post("firewall/mcp_servers", { name: "db", url: "https://example.com/mcp" });
  const skill = await admin.post("firewall/skills", { name: "scraper", mode: "block" });
  await workspace.configure({ approval_callback_enabled: false });
  const told = async (method, path, body?) =>
    (await admin.send(method, path, body, confirming())).body.error?.metadata.weakening.losses[0].summary;

  expect(await told("PUT", `firewall/mcp_servers/${server.id}`, { name: "database" })).toBe(UNREVIEWED);
  expect(await told("POST", "firewall/skills", { name: "scraper", mode: "quarantine" })).toMatch(
    /no longer be blocked/,
  );
  expect(await told("DELETE", `firewall/skills/${skill.id}`)).toMatch(/no longer be blocked/);
  expect(await told("PUT", "firewall/settings", { approval_callback_enabled: true })).toMatch(/by callback/);
});

test("so is a price that is removed, while a cost cap counts on it", async ({
  workspace,
  admin,
  agent: _key,
}) => {
  const prices = [{ model: "big", input_cents_per_million: 100, output_cents_per_million: 300 }];
  const { id } = await admin.post("upstreams", { name: "models", base_url: "https://example.com/", prices });
  const setPrices = (to) => admin.send("PUT", `upstreams/${id}`, { prices: to }, confirming());
  expect((await setPrices([])).status).toBe(200);
  await workspace.addRule({ verdict: "cap_cost", cap_cost_cents: 100 });
  expect((await setPrices(prices)).status).toBe(200);
  expect((await setPrices([])).body.error.message).toContain("would count for less against cost caps");
});

test("a confirmation covers only what was shown, and tightening needs none", async ({
  workspace,
  admin,
  rule,
  agent,
}) => {
  const path = `firewall/policies/${rule.policy_id}`;
  await admin.call("PUT", path, { name: "Live", default_verdict: "pending_approval" }, confirming());
  const { digest } = (await admin.send("PUT", path, { enabled: false }, confirming())).body.error.metadata
    .weakening;
  await workspace.addAgent({ name: "made meanwhile" });

  const again = await admin.send("PUT", path, { enabled: false }, confirming(digest));
  expect(again.body.error.message).toContain("Calls of 2 keys would run unreviewed");
  await agent.hold();
});

test("a dry run gives the account, by API and in the terminal", async ({ workspace, admin, agent }) => {
  await agent.hold();
  const dryRun = (policy) => admin.post("firewall/policies/apply", { policy, dry_run: true });
  expect(
    (await dryRun({ name: "Production", rules: [{ ...HOLD_PROD_WRITES, verdict: "deny" }] })).weakening,
  ).toBeNull();
  expect((await dryRun({ name: "Unused" })).weakening).toBeNull();
  expect((await dryRun({ name: "New", is_default: true })).weakening.losses[0].summary).toBe(UNREVIEWED);

  const folder = mkdtempSync(join(tmpdir(), "holdpoint-policy-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "policy.yaml"), "name: Production\n");
  const { token } = await (await workspace.session()).post("tokens", { name: "ci", scopes: ["manage"] });
  const env = { HOLDPOINT_URL: sharedServer.url, HOLDPOINT_TOKEN: token };
  const { stdout } = await runCli(["policy", "apply", join(folder, "policy.yaml"), "--dry-run"], env);
  expect(stdout).toContain(`! ${UNREVIEWED}.\n  Tools      db.write\n  Keys       deploy-bot\n`);
  await agent.hold(prodWrite({ row: 1 }));
});

test("the keys with no policy in force are named, and each policy's are counted", async ({
  workspace,
  admin,
  rule,
  agent,
}) => {
  const own = await admin.post("firewall/policies", { name: "Own" });
  await workspace.addAgent({ name: "guarded", policy_id: own.id });
  await admin.put(`firewall/policies/${rule.policy_id}`, { is_default: false });
  expect(await admin.get("firewall/coverage")).toEqual({
    unguarded_keys: { count: 1, first: ["deploy-bot"] },
    policies: [{ id: own.id, keys: 1 }],
  });
  await admin.delete(`keys/${agent.keyId}`);
  expect((await admin.get("firewall/coverage")).unguarded_keys.count).toBe(0);
});

test("uncovered tools are per policy, for its keys, and a cap covers none", async ({
  workspace,
  admin,
  agent,
}) => {
  const { id: policy_id } = await admin.post("firewall/policies", { name: "Second" });
  await admin.post("firewall/rules", { policy_id, verdict: "cap_cost", cap_cost_cents: 100 });
  await admin.post("firewall/rules", { policy_id, verdict: "deny", tool_name_glob: "shell.*" });
  const second = await workspace.addAgent({ policy_id });
  for (const tool_name of ["db.write", "shell.exec"]) await second.evaluate({ tool_name });
  for (const tool_name of ["db.write", "mail.send"]) await agent.evaluate({ tool_name });
  const uncovered = () => admin.list(`firewall/tools?uncovered=true&policy_id=${policy_id}`);

  expect(await uncovered()).toMatchObject([{ tool_name: "db.write", calls: 1 }]);
  await admin.put(`firewall/policies/${policy_id}`, { enabled: false });
  expect(await uncovered()).toMatchObject([{ tool_name: "mail.send" }, { tool_name: "db.write", calls: 2 }]);
  expect((await admin.send("GET", "firewall/tools?policy_id=999999")).status).toBe(404);
});

test("an edit of a policy or a skill overwrites nothing unseen", async ({ admin, rule }) => {
  const status = async (method, path, body) => (await admin.send(method, path, body)).status;
  const path = `firewall/policies/${rule.policy_id}`;
  expect(await status("PUT", path, { name: "B", expected: { name: "Production" } })).toBe(200);
  expect(await status("PUT", path, { name: "C", expected: { name: "Production" } })).toBe(409);

  const skill = { name: "scraper", mode: "quarantine" };
  await admin.post("firewall/skills", { ...skill, mode: "block", only_new: true });
  expect(await status("POST", "firewall/skills", { ...skill, only_new: true })).toBe(409);
  expect(await status("POST", "firewall/skills", { ...skill, expected: { mode: "allow" } })).toBe(409);
  expect(await status("POST", "firewall/skills", { ...skill, name: "third-party/*", only_new: true })).toBe(
    400,
  );
  expect(await admin.list("firewall/skills")).toMatchObject([{ mode: "block" }]);
});
