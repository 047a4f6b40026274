// It runs against stored releases too, so calls may be added here, but none that a recording holds may be taken away.
import { prodWrite, type Agent } from "../../support/agent";
import { Api } from "../../support/api";
import { LYNX, lynxClient, lynxRequest } from "../../support/lynx";
import { startMcpServer } from "../../support/mcp-server";
import { PASSWORD, type Member } from "../../support/member";
import { DEVICES, startPushService } from "../../support/push-service";
import { startReceiver, type Receiver } from "../../support/receiver";
import type { Server } from "../../support/server";
import { reopen, stock } from "../../support/stock";
import { until } from "../../support/wait";
import { addWorkspace, setUpOwner, type Workspace } from "../../support/workspace";

const REFUND_RULE = {
  tool_name_glob: "refund",
  verdict: "pending_approval",
  args_match: {
    clauses: [
      { path: "$.note", op: "regex", value: "urgent", ignore_case: true, required: true },
      { path: "$.amount", op: "eq", value: 0, negate: true },
    ],
  },
  notes: "Check the ticket.",
  show_args: ["$", "$.ticket"],
  timeout_seconds: 3600,
  use_seconds: 3600,
  approvals_required: 2,
};
/** Long arguments are shown with their matches, and longer ones as cut fields. */
const refunds = [300, 20_000].map((length) => ({
  tool_name: "refund",
  arguments: { amount: 5, note: `urgent ${"word ".repeat(length / 5)}` },
  skill_name: "research",
  conversation_id: "conversation-1",
  agent_run_id: "run-2",
  agent_id: "billing",
  justification: "The customer asked.",
}));

/** Reads, changes and deletes one thing. */
async function useUp(admin: Member, path: string, change: object) {
  await admin.get(path);
  await admin.put(path, change);
  await admin.delete(path);
}

async function holdAndDecide(workspace: Workspace, agent: Agent) {
  const { admin } = workspace;
  await workspace.addRule(REFUND_RULE);
  await workspace.addRule({
    tool_name_glob: "mail",
    verdict: "sanitize",
    sanitize: { patterns: ["secret"] },
  });
  await agent.evaluate({ tool_name: "mail", arguments: { text: "a secret" } });
  const ids = [await agent.hold(refunds[0]), await agent.hold(refunds[1])];
  await admin.post("firewall/approvals/bulk", { decision: "approved", ids: [...ids, "0".repeat(24)] });
  for (const id of ids) await admin.reject(id, "No ticket");
  await agent.retry(ids[0], refunds[0]);
  for (const { id } of await admin.list("firewall/approvals?state=all")) {
    await admin.get(`firewall/approvals/${id}`);
    await agent.poll(id);
  }
  await admin.post("firewall/test-call");

  const lynx = lynxClient(await workspace.addAgent({ scopes: ["events:write", "policies:read"] }));
  const { id } = await lynx.post(LYNX, lynxRequest());
  await admin.approve(id, "Fine");
  await lynx.get(`${LYNX}/${id}`);
}

async function editPolicies(workspace: Workspace, agent: Agent) {
  const { admin } = workspace;
  const policy_id = await workspace.policyId();
  for (const call of [...refunds, { tool_name: "mail", arguments: { text: "a secret" } }])
    await admin.post("firewall/test", { policy_id, ...call });
  await admin.post("firewall/policies/apply", { dry_run: true, policy: { name: "Production" } });
  await admin.put(`firewall/policies/${policy_id}`, { shadow_mode: true, show_args: ["$.id"] });
  await agent.evaluate(prodWrite());

  const { id } = await admin.post("firewall/policies", { name: "Draft" });
  const policy = `firewall/policies/${id}`;
  await admin.post(`${policy}/presets`, { preset: "payments" });
  const rule = await workspace.addRule({ ...REFUND_RULE, policy_id: id });
  const rule_ids = (await admin.list(`firewall/rules?policy_id=${id}`)).map((each) => each.id);
  await admin.post(`${policy}/order`, { rule_ids: rule_ids.reverse() });
  await useUp(admin, `firewall/rules/${rule.id}`, { label: "renamed" });
  await admin.post(`${policy}/restore`, { to_version: 1 });
  await useUp(admin, policy, { enabled: false });
  for (const part of ["document", "versions"]) await admin.get(`firewall/policies/${policy_id}/${part}`);
}

async function connect(workspace: Workspace, receiver: Receiver, mcpUrl: string, slackSettings: object) {
  const { admin } = workspace;
  const prices = [{ model: "*", input_cents_per_million: 1.5, output_cents_per_million: 2 }];
  await admin.post("upstreams", { name: "priced", base_url: receiver.url, models: ["large"], prices });
  for (const { id } of await admin.list("upstreams")) await admin.post(`upstreams/${id}/test`);
  await (await workspace.addAgent({ scopes: ["relay"] })).get("/v1/models");
  await admin.post("firewall/mcp_servers", { name: "working", url: mcpUrl });
  for (const { id } of await admin.list("firewall/mcp_servers"))
    await admin.get(`firewall/mcp_servers/${id}/health`);

  await workspace.notify(receiver);
  const { id } = await admin.post("firewall/settings/test");
  await until("the test delivery", async () =>
    (await admin.list("firewall/deliveries")).some((each) => each.id === id && each.status === "delivered"),
  );
  await admin.post(`firewall/deliveries/${id}/resend`);
  await admin.put("slack", slackSettings);
  await admin.post("slack/test");
}

async function readReports({ admin }: Workspace) {
  const firewall = "approvals deliveries events events/chart insights presets settings shadow tools";
  for (const path of ["/healthz", "/readyz", "/api/workspace", "slack", "audit/key", "audit/status"])
    await admin.get(path);
  for (const name of firewall.split(" ")) await admin.get(`firewall/${name}`);
  for (const path of ["audit", "firewall/rules"]) await admin.list(path);
}

/** A stored release may be older than these routes. */
async function callNewerRoutes({ admin }: Workspace, agent: Agent) {
  const { paths } = await admin.get("/api/openapi.json");
  const has = (path: string) => `/api/workspace/${path}` in paths;
  const [[rule], [member]] = [await admin.list("firewall/rules"), await admin.list("members")];
  if ("/api/v1/firewall/policy" in paths) await agent.get("policy");
  if (has("notifications")) {
    await admin.put("notifications", { quiet_hours: { from: "22:00", until: "07:00", time_zone: "UTC" } });
    await admin.post("notifications/test", { channel: "email" });
    for (const path of ["notifications", "channels"]) await admin.get(path);
  }
  if (has("firewall/coverage")) await admin.get("firewall/coverage");
  if (has("members/{id}/departure")) await admin.get(`members/${member.id}/departure`);
  if (has("firewall/rules/{id}/totals")) await admin.get(`firewall/rules/${rule.id}/totals`);
  if (has("firewall/rules/{id}/move"))
    await admin.post(`firewall/rules/${rule.id}/move`, { before_rule_id: null });
}

async function useDevice(workspace: Workspace) {
  if (!(DEVICES in (await workspace.admin.get("/api/openapi.json")).paths)) return;
  const [session, service] = [await workspace.session(), await startPushService(workspace.server)];
  try {
    const { id } = await service.addDevice(session);
    await session.post(`${DEVICES}/${id}/test`);
    await session.get(DEVICES);
    await session.delete(`${DEVICES}/${id}`);
  } finally {
    service.stop();
  }
}

async function changeAndRemove(workspace: Workspace) {
  const { admin } = workspace;
  const last = async (list: string) => `${list}/${(await admin.list(list)).at(-1).id}`;
  const [key, member] = [await last("keys"), await last("members")];
  await admin.post(`${key}/rotate`, { overlap_seconds: 60 });
  await useUp(admin, key, { owner_email: "owner@example.com", rate_limit_per_minute: 60 });
  await useUp(admin, await last("upstreams"), { name: "renamed" });
  await useUp(admin, await last("firewall/mcp_servers"), { headers: { "x-token": "test" } });
  await admin.post("groups", { name: "finance", members: [workspace.email], slack_channel: "#finance" });
  await useUp(admin, await last("groups"), { name: "accounts" });
  await admin.put(member, { role: "viewer" });
  await admin.put("/api/workspace", { name: "Renamed" });
  await admin.delete(member);
  await admin.delete("slack");

  const session = await workspace.session();
  const { url } = await session.post("invitations", { email: "late@example.com", role: "viewer" });
  await new Api(url).post("/api/invitations/preview", { token: new URL(url).hash.slice(1) });
  await session.createToken(["read"]);
  for (const list of ["invitations", "tokens", "firewall/skills"]) await admin.delete(await last(list));
  await session.get("/api/me");
  await session.put("/api/me", { name: "Admin" });
  await session.post("/api/me/password", { current_password: PASSWORD, new_password: `${PASSWORD} staple` });
}

/** Gets a success from every route that answers with JSON, with as many of its fields filled as it can. */
export async function callEveryRoute(server: Server, slackSettings: object) {
  const workspace = await addWorkspace(server, await setUpOwner(server));
  const { admin, agent } = reopen(server, await stock(workspace));
  const [receiver, mcp] = [await startReceiver(server), await startMcpServer()];
  receiver.respondWith((response) => response.end('{"data":[{"id":"large"}]}'));
  try {
    const [grant] = await admin.list("firewall/grants");
    await admin.delete(`firewall/grants/${grant.id}`);
    await connect(workspace, receiver, mcp.url, slackSettings);
    await holdAndDecide(workspace, agent);
    await editPolicies(workspace, agent);
    await readReports(workspace);
    await callNewerRoutes(workspace, agent);
    await useDevice(workspace);
    await changeAndRemove(workspace);
  } finally {
    mcp.stop();
    await receiver.stop();
  }
}
