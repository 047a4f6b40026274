import { Agent, prodWrite } from "./agent";
import { signIn, withSession, withToken } from "./member";
import type { ServerAddress } from "./server";
import { HOLD_PROD_WRITES, WEBHOOK_SECRET, Workspace } from "./workspace";

const LISTS = [
  ...["members", "invitations", "tokens", "keys", "upstreams", "audit"],
  ...["policies", "rules", "skills", "mcp_servers", "events", "tools", "grants"].map(
    (name) => `firewall/${name}`,
  ),
  ...["pending", "approved", "rejected", "expired"].map((state) => `firewall/approvals?state=${state}`),
];

export const stockedCall = (state: string) => prodWrite({ state, note: 'naïve "text" \\ 💾', rows: 0.1 });

/** Gives a workspace some of everything that can be stored. The result is plain data: the ways back in. */
export async function stock(workspace: Workspace) {
  const { admin } = workspace;
  await workspace.configure({ approval_webhook_secret: WEBHOOK_SECRET, event_retention_days: 0 });
  await workspace.addRule({ ...HOLD_PROD_WRITES, show_args: ["$"] });
  await workspace.addRule({ tool_name_glob: "deploy", verdict: "pending_approval", allow_grants: true });
  await workspace.addRule({ tool_name_glob: "search", verdict: "cap_cost", cap_cost_cents: 1 });
  const { id: deletedRuleId } = await workspace.addRule({ tool_name_glob: "gone", verdict: "deny" });
  await admin.delete(`firewall/rules/${deletedRuleId}`);
  await admin.post("firewall/skills", { name: "research", mode: "allow" });
  const nowhere = "https://127.0.0.1:1/";
  await admin.post("upstreams", { name: "models", base_url: nowhere, api_key: "sk-test", models: ["small"] });
  await admin.post("firewall/mcp_servers", { name: "files", url: nowhere, headers: { "x-token": "test" } });
  await workspace.admit("developer", "developer@example.com");
  await (await workspace.session()).post("invitations", { email: "invited@example.com", role: "viewer" });
  const [agent, revoked] = [await workspace.addAgent(), await workspace.addAgent({ name: "retired" })];
  await admin.delete(`keys/${revoked.keyId}`);

  const ids: Record<string, string> = {};
  for (const state of ["pending", "approved", "claimed", "rejected", "withdrawn"])
    ids[state] = await agent.hold(stockedCall(state));
  await admin.approve(ids.approved, "Checked against the ticket");
  await admin.approve(ids.claimed);
  await agent.retry(ids.claimed, stockedCall("claimed"));
  await agent.post(`approvals/${ids.claimed}/outcome`, { status: "succeeded", summary: "3 rows" });
  await workspace.callback(ids.rejected, { decision: "rejected", reason: "Not today" });
  await agent.post(`approvals/${ids.withdrawn}/cancel`);
  await admin.grant(await agent.hold({ tool_name: "deploy" }), { minutes: 30 });
  await agent.evaluate({ tool_name: "search", agent_run_id: "run-1", cost_cents: 0.7 });

  const token = admin.headers.authorization.slice("Bearer ".length);
  return {
    id: workspace.id,
    email: workspace.email,
    token,
    key: agent.key,
    revokedKey: revoked.key,
    ids,
    deletedRuleId,
  };
}

export type Stock = Awaited<ReturnType<typeof stock>>;

/** The same workspace and agent, on whichever server has the data now. */
export function reopen(server: ServerAddress, { id, email, token, key }: Stock) {
  const admin = withToken(server.url, token);
  return {
    admin,
    workspace: new Workspace(server, id, email, admin),
    agent: new Agent(server.url, key),
    signIn: async () => withSession(server.url, await signIn(server.url, email), id),
  };
}

/** All that the API lists, less what depends on the server's address or on when an agent last asked. */
export async function readEverything(server: ServerAddress, stocked: Stock) {
  const { admin } = reopen(server, stocked);
  const lists = await Promise.all(LISTS.map(async (path) => [path, await admin.list(path)]));
  const all = { ...Object.fromEntries(lists), settings: await admin.get("firewall/settings") };
  return JSON.parse(
    JSON.stringify(all, (name, value) => (name === "last_asked_at" ? undefined : value)).replaceAll(
      server.url,
      "",
    ),
  );
}
