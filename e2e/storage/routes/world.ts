import { randomUUID } from "node:crypto";
import { prodWrite } from "../../support/agent";
import { Api } from "../../support/api";
import { freshWorkspace, sharedServer } from "../../support/fixtures";
import { LYNX, lynxClient, lynxRequest } from "../../support/lynx";
import { startPushService } from "../../support/push-service";
import { startReceiver } from "../../support/receiver";
import { until } from "../../support/wait";
import { HOLD_PROD_WRITES, uniqueEmail, WEBHOOK_SECRET } from "../../support/workspace";
import { KEY_SCOPES, ROLES, TOKEN_SCOPES, type Caller } from "./access";

/** In the name of all that the home workspace owns, so that a leak to a stranger shows. */
export const MARK = "sealed-away";
export const markedName = () => `${MARK}-${randomUUID()}`;

export type Client = Caller & { api: Api; session?: Api };
export type World = Awaited<ReturnType<typeof createWorld>>;

async function memberClients(session, role): Promise<Client[]> {
  const tokens = TOKEN_SCOPES.map(async (scope) => ({
    kind: "token",
    role,
    scope,
    session,
    api: await session.createToken([scope]),
  }));
  return [{ kind: "session", role, session, api: session }, ...(await Promise.all(tokens))];
}

const keyClients = (workspace, name): Promise<Client[]> =>
  Promise.all(
    KEY_SCOPES.map(async (scope) => ({
      kind: "key",
      scope,
      api: await workspace.addAgent({ name, scopes: [scope] }),
    })),
  );

/** A workspace with every kind of caller, and the most powerful callers of another one. */
export async function createWorld() {
  const [home, away] = await Promise.all([freshWorkspace({ name: MARK }), freshWorkspace()]);
  const receiver = await startReceiver(sharedServer);
  const push = await startPushService(sharedServer);
  await home.notify({ url: `${receiver.url}/${MARK}` });
  await away.configure({ approval_webhook_secret: `not-${WEBHOOK_SECRET}` });
  await home.addRule({ ...HOLD_PROD_WRITES, label: MARK });

  const members = ROLES.map(async (role) =>
    memberClients(await home.addMember(role, uniqueEmail(MARK)), role),
  );
  const keys = await keyClients(home, MARK);
  const clients: Client[] = [
    { kind: "nobody", api: new Api(sharedServer.url) },
    {
      kind: "nobody",
      scope: "a made-up credential",
      api: new Api(sharedServer.url, { authorization: "Bearer made-up" }),
    },
    { kind: "signature", api: new Api(sharedServer.url) },
    ...keys,
    ...(await Promise.all(members)).flat(),
  ];
  const everyone = (await home.admin.list("members")).map(({ email }) => email);
  await home.admin.post("groups", { name: MARK, members: everyone });
  await home.addRule({
    label: MARK,
    tool_name_glob: "refund",
    verdict: "pending_approval",
    reviewer_groups: [MARK],
  });
  const agent = keys[0].api;
  /** It names nobody, so no reply to a reviewer may mention it. */
  const othersHold = await make.hold({ agent });
  const strangers = [
    ...(await memberClients(await away.addMember("admin"), "admin")),
    ...(await keyClients(away, "stranger")),
  ];
  return { home, away, agent, othersHold, clients, strangers, receiver, push };
}

export const newUpstream = ({ receiver }) => ({
  name: markedName(),
  base_url: receiver.url,
  models: ["unused"],
});

export const newMcpServer = ({ receiver }) => ({ name: markedName(), url: receiver.url });

/** Each makes one thing in the home workspace that the client could act on, and gives its id. */
export const make = {
  policy: async ({ home }) => (await home.admin.post("firewall/policies", { name: markedName() })).id,
  rule: async ({ home }) =>
    (await home.addRule({ label: MARK, tool_name_glob: "unused", verdict: "deny" })).id,
  skill: async ({ home }) =>
    (await home.admin.post("firewall/skills", { name: markedName(), mode: "allow" })).id,
  upstream: async (world) => (await world.home.admin.post("upstreams", newUpstream(world))).id,
  mcpServer: async (world) => (await world.home.admin.post("firewall/mcp_servers", newMcpServer(world))).id,
  key: async ({ home }) => (await home.addAgent({ name: MARK })).keyId,
  member: ({ home }) => home.admit("viewer", uniqueEmail(MARK)),
  hold: ({ agent }) => agent.hold(prodWrite({ id: randomUUID() })),
  /** Its rule names every member, so their role alone decides. */
  namingHold: ({ agent }) => agent.hold({ tool_name: "refund", arguments: { id: randomUUID() } }),
  group: async ({ home }) => (await home.admin.post("groups", { name: markedName() })).id,
  async lynxRequest({ clients }) {
    const { api } = clients.find((client) => client.scope === "events:write");
    return (await lynxClient(api).post(LYNX, lynxRequest({ timeoutMs: 3_600_000 }))).id;
  },
  async claim({ home, agent }) {
    const call = prodWrite({ id: randomUUID() });
    const id = await agent.hold(call);
    await home.admin.approve(id);
    await agent.retry(id, call);
    return id;
  },
  async grant({ home, agent }) {
    const tool_name = markedName();
    await home.addRule({ tool_name_glob: tool_name, verdict: "pending_approval", allow_grants: true });
    await home.admin.grant(await agent.hold({ tool_name }), { minutes: 5 });
    return (await home.admin.list("firewall/grants")).at(-1).id;
  },
  async token({ home }, client?: Client) {
    const session = client?.session ?? (await home.session());
    return (await session.post("tokens", { name: MARK, scopes: ["read"] })).id;
  },
  device: async ({ home, push }, client?: Client) =>
    (await push.addDevice(client?.session ?? (await home.addMember("developer")))).id,
  async invitation({ home }) {
    return (await (await home.session()).post("invitations", { email: uniqueEmail(MARK), role: "viewer" }))
      .id;
  },
  async delivery({ home }) {
    const { id } = await home.admin.post("firewall/settings/test");
    const isSent = (delivery) => delivery.id === id && delivery.status === "delivered";
    await until("the test delivery", async () => (await home.admin.list("firewall/deliveries")).some(isSent));
    return id;
  },
};
