import { LYNX, lynxRequest } from "../../support/lynx";
import { PASSWORD } from "../../support/member";
import { uniqueEmail } from "../../support/workspace";
import {
  account,
  anyone,
  anyScope,
  decides,
  key,
  linkOnly,
  manages,
  orReviewer,
  ownDevice,
  reads,
  sessionOnly,
  signed,
  slackOnly,
  type Access,
} from "./access";
import { make, MARK, markedName, newMcpServer, newUpstream, type Client, type World } from "./world";

export interface Row {
  who: Access;
  /** Makes the thing that `:id` names. */
  id?: (world: World, client?: Client) => Promise<string | number>;
  body?: object | ((world: World) => object | Promise<object>);
  /** The status for a permitted caller, where that is not a success. */
  status?: number;
  /** Stands in for the route's own path. */
  path?: string;
}

const W = "/api/workspace";
const F = `${W}/firewall`;
const AGENT = "/api/v1/firewall";
const APPROVE = { decision: "approved" };
const newRule = async ({ home }: World) => ({
  policy_id: await home.policyId(),
  label: MARK,
  tool_name_glob: "unused",
  verdict: "deny",
});

/** One line for each handler in app/: who may call it, and a request that would work. */
// prettier-ignore
export const TABLE: Record<string, Row> = {
  "GET /healthz": { who: anyone },
  "GET /readyz": { who: anyone },
  "GET /metrics": { who: linkOnly },
  "GET /api/auth/:nextauth": { who: anyone, path: "/api/auth/csrf" },
  "POST /api/auth/:nextauth": { who: anyone, path: "/api/auth/signout", body: { json: "true" } },
  "POST /api/setup": { who: linkOnly, body: { token: "made-up", workspace: "Acme", email: "admin@example.com", password: PASSWORD } },
  "POST /api/invitations/preview": { who: linkOnly, body: { token: "made-up" } },
  "POST /api/invitations/accept": { who: linkOnly, body: { token: "made-up", password: PASSWORD } },

  "GET /api/me": { who: account("viewer") },
  "PUT /api/me": { who: account("viewer"), body: { name: "Reviewer" } },
  "POST /api/me/password": { who: account("viewer"), body: { current_password: PASSWORD, new_password: "short" }, status: 400 },
  "GET /api/me/devices": { who: account("viewer") },
  "POST /api/me/devices": { who: orReviewer(account("developer")), body: ({ push }) => push.subscribe().subscription },
  "DELETE /api/me/devices/:id": { who: ownDevice, id: make.device },
  "POST /api/me/devices/:id/test": { who: ownDevice, id: make.device },
  "POST /api/workspaces": { who: account("admin"), body: { name: "Another" } },

  [`POST ${AGENT}/mcp`]: { who: key("gateway"), body: { jsonrpc: "2.0", id: 1, method: "ping" }, status: 406 },
  [`POST ${AGENT}/evaluate`]: { who: key("gateway"), body: { tool_name: "docs.read" } },
  [`GET ${AGENT}/policy`]: { who: key("gateway") },
  [`GET ${AGENT}/approvals/:id`]: { who: key("gateway"), id: make.hold },
  [`POST ${AGENT}/approvals/:id/cancel`]: { who: key("gateway"), id: make.hold },
  [`POST ${AGENT}/approvals/:id/outcome`]: { who: key("gateway"), id: make.claim, body: { status: "succeeded" } },
  [`POST ${AGENT}/approvals/:id/callback`]: { who: signed, id: make.hold, body: APPROVE },
  "POST /v1/chat/completions": { who: key("relay"), body: { model: "served-by-nobody" }, status: 404 },
  "POST /v1/responses": { who: key("relay"), body: { model: "served-by-nobody" }, status: 404 },
  "POST /v1/embeddings": { who: key("relay"), body: { model: "served-by-nobody" }, status: 404 },
  "POST /v1/messages": { who: key("relay"), body: { model: "served-by-nobody" }, status: 404 },
  "POST /v1/messages/count_tokens": { who: key("relay"), body: { model: "served-by-nobody" }, status: 404 },
  "POST /api/v1/slack/actions": { who: slackOnly, body: APPROVE },
  "GET /v1/models": { who: key("relay") },
  [`POST ${LYNX}`]: { who: key("events:write"), body: () => lynxRequest({ timeoutMs: 3_600_000 }) },
  [`GET ${LYNX}/:id`]: { who: key("policies:read"), id: make.lynxRequest },

  [`GET ${W}`]: { who: orReviewer(anyScope("viewer")) },
  [`PUT ${W}`]: { who: manages("admin"), body: () => ({ name: markedName() }) },
  [`GET ${W}/stream`]: { who: orReviewer(reads("viewer")) },
  [`GET ${W}/members`]: { who: reads("developer") },
  [`PUT ${W}/members/:id`]: { who: manages("admin"), id: make.member, body: { role: "developer" } },
  [`GET ${W}/members/:id/departure`]: { who: manages("admin"), id: make.member },
  [`DELETE ${W}/members/:id`]: { who: manages("admin"), id: make.member },
  [`POST ${W}/groups`]: { who: manages("admin"), body: () => ({ name: markedName() }) },
  [`GET ${W}/groups`]: { who: reads("developer") },
  [`GET ${W}/groups/:id`]: { who: reads("developer"), id: make.group },
  [`PUT ${W}/groups/:id`]: { who: manages("admin"), id: make.group, body: { members: [] } },
  [`DELETE ${W}/groups/:id`]: { who: manages("admin"), id: make.group },
  [`POST ${W}/invitations`]: { who: sessionOnly("admin"), body: () => ({ email: uniqueEmail(MARK), role: "viewer" }) },
  [`GET ${W}/invitations`]: { who: reads("admin") },
  [`DELETE ${W}/invitations/:id`]: { who: manages("admin"), id: make.invitation },
  [`POST ${W}/tokens`]: { who: orReviewer(sessionOnly("viewer")), body: { name: MARK, scopes: ["read"] } },
  [`GET ${W}/tokens`]: { who: orReviewer(reads("viewer")) },
  [`DELETE ${W}/tokens/:id`]: { who: orReviewer(manages("viewer")), id: make.token },
  [`POST ${W}/keys`]: { who: manages("admin"), body: { name: MARK, scopes: ["gateway"] } },
  [`GET ${W}/keys`]: { who: reads("developer") },
  [`GET ${W}/keys/:id`]: { who: reads("developer"), id: make.key },
  [`PUT ${W}/keys/:id`]: { who: manages("admin"), id: make.key, body: { name: "renamed" } },
  [`DELETE ${W}/keys/:id`]: { who: manages("admin"), id: make.key },
  [`POST ${W}/keys/:id/rotate`]: { who: manages("admin"), id: make.key, body: {} },
  [`POST ${W}/upstreams`]: { who: manages("admin"), body: newUpstream },
  [`GET ${W}/upstreams`]: { who: reads("developer") },
  [`GET ${W}/upstreams/:id`]: { who: reads("developer"), id: make.upstream },
  [`PUT ${W}/upstreams/:id`]: { who: manages("admin"), id: make.upstream, body: { prices: [] } },
  [`POST ${W}/upstreams/:id/test`]: { who: manages("admin"), id: make.upstream },
  [`DELETE ${W}/upstreams/:id`]: { who: manages("admin"), id: make.upstream },
  [`GET ${W}/slack`]: { who: reads("developer") },
  [`PUT ${W}/slack`]: { who: manages("admin"), body: { show_args: true }, status: 400 },
  [`DELETE ${W}/slack`]: { who: manages("admin") },
  [`POST ${W}/slack/test`]: { who: manages("admin"), status: 409 },
  [`GET ${W}/audit`]: { who: reads("developer") },
  [`GET ${W}/audit/status`]: { who: reads("developer") },
  [`GET ${W}/audit/export`]: { who: reads("developer") },
  [`GET ${W}/audit/key`]: { who: reads("developer") },

  [`POST ${F}/policies`]: { who: manages("developer"), body: () => ({ name: markedName() }) },
  [`GET ${F}/policies`]: { who: reads("viewer") },
  [`GET ${F}/policies/:id`]: { who: reads("viewer"), id: make.policy },
  [`PUT ${F}/policies/:id`]: { who: manages("developer"), id: make.policy, body: { enabled: false } },
  [`DELETE ${F}/policies/:id`]: { who: manages("developer"), id: make.policy },
  [`POST ${F}/policies/apply`]: { who: manages("developer"), body: () => ({ policy: { name: markedName() } }) },
  [`GET ${F}/policies/:id/document`]: { who: reads("viewer"), id: make.policy },
  [`GET ${F}/policies/:id/versions`]: { who: reads("viewer"), id: make.policy },
  [`POST ${F}/policies/:id/restore`]: { who: manages("developer"), id: make.policy, body: { to_version: 1 } },
  [`POST ${F}/policies/:id/order`]: { who: manages("developer"), id: make.policy, body: { rule_ids: [] } },
  [`POST ${F}/policies/:id/presets`]: { who: manages("developer"), id: make.policy, body: { preset: "payments" } },
  [`GET ${F}/presets`]: { who: reads("viewer") },
  [`POST ${F}/test`]: { who: reads("viewer"), body: async ({ home }) => ({ policy_id: await home.policyId(), tool_name: "db.write" }) },
  [`POST ${F}/skills`]: { who: manages("developer"), body: { name: MARK, mode: "allow" } },
  [`GET ${F}/skills`]: { who: reads("viewer") },
  [`DELETE ${F}/skills/:id`]: { who: manages("developer"), id: make.skill },
  [`POST ${F}/mcp_servers`]: { who: manages("admin"), body: newMcpServer },
  [`GET ${F}/mcp_servers`]: { who: reads("developer") },
  [`GET ${F}/mcp_servers/:id`]: { who: reads("developer"), id: make.mcpServer },
  [`GET ${F}/mcp_servers/:id/health`]: { who: reads("developer"), id: make.mcpServer },
  [`PUT ${F}/mcp_servers/:id`]: { who: manages("admin"), id: make.mcpServer, body: { headers: {} } },
  [`DELETE ${F}/mcp_servers/:id`]: { who: manages("admin"), id: make.mcpServer },
  [`POST ${F}/rules`]: { who: manages("developer"), body: newRule },
  [`GET ${F}/rules`]: { who: reads("viewer") },
  [`GET ${F}/rules/:id`]: { who: reads("viewer"), id: make.rule },
  [`GET ${F}/rules/:id/totals`]: { who: reads("viewer"), id: make.rule },
  [`PUT ${F}/rules/:id`]: { who: manages("developer"), id: make.rule, body: { priority: 5 } },
  [`POST ${F}/rules/:id/move`]: { who: manages("developer"), id: make.rule, body: { before_rule_id: null } },
  [`DELETE ${F}/rules/:id`]: { who: manages("developer"), id: make.rule },
  [`GET ${F}/events`]: { who: reads("viewer") },
  [`GET ${F}/events/chart`]: { who: reads("viewer") },
  [`GET ${F}/coverage`]: { who: reads("viewer") },
  [`GET ${F}/tools`]: { who: reads("viewer") },
  [`GET ${F}/shadow`]: { who: reads("viewer") },
  [`GET ${F}/insights`]: { who: anyScope("developer") },
  [`GET ${F}/approvals`]: { who: orReviewer(anyScope("developer")) },
  [`GET ${F}/approvals/:id`]: { who: orReviewer(anyScope("developer")), id: make.namingHold },
  [`PATCH ${F}/approvals/:id`]: { who: orReviewer(decides), id: make.namingHold, body: APPROVE },
  [`POST ${F}/approvals/bulk`]: { who: orReviewer(decides), body: { ...APPROVE, ids: ["0".repeat(24)] } },
  [`GET ${F}/grants`]: { who: anyScope("developer") },
  [`DELETE ${F}/grants/:id`]: { who: (client) => decides(client) && manages("developer")(client), id: make.grant },
  [`POST ${F}/test-call`]: { who: decides, body: {} },
  [`GET ${F}/settings`]: { who: reads("developer") },
  [`PUT ${F}/settings`]: { who: manages("developer"), body: { approval_use_seconds: 1800 } },
  [`POST ${F}/settings/test`]: { who: manages("developer") },
  [`GET ${F}/deliveries`]: { who: reads("developer") },
  [`POST ${F}/deliveries/:id/resend`]: { who: manages("developer"), id: make.delivery },
};
