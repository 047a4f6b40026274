import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { prodWrite } from "../../support/agent";
import { readReply } from "../../support/api";
import { database, sharedServer } from "../../support/fixtures";
import { lynxHeaders } from "../../support/lynx";
import { HOLD_PROD_WRITES, signature, WEBHOOK_SECRET } from "../../support/workspace";
import { findRoutes } from "./find-routes";
import { TABLE } from "./table";
import { createWorld, make, MARK, type Client, type World } from "./world";

let world: World;
beforeAll(async () => void (world = await createWorld()));
afterAll(() => Promise.all([world.receiver.stop(), world.push.stop()]));

/** The code decides who is refused. PostgreSQL runs each route's queries again, and only a reviewer's differ by role. */
const callers = () =>
  world.clients.filter(
    ({ kind, role }) =>
      database === "sqlite" || !role || (kind === "session" && ["admin", "reviewer"].includes(role)),
  );

const nameOf = ({ kind, role, scope }: Client) => [kind, role, scope].filter(Boolean).join(" ");
const auditHead = async () => (await world.home.admin.get("audit?limit=1")).data[0].hash;

async function send(route: string, client: Client, id?: string | number, extraHeaders = {}) {
  const row = TABLE[route];
  const [method, path] = route.split(" ");
  const body = JSON.stringify(typeof row.body === "function" ? await row.body(world) : row.body);
  const signed = client.kind === "signature" && {
    "x-orca-signature": signature(WEBHOOK_SECRET, `${id}\n${body}`),
  };
  const lynx =
    path.startsWith("/openapi/") && lynxHeaders(client.api.headers.authorization?.slice("Bearer ".length));
  const headers = {
    "content-type": "application/json",
    ...client.api.headers,
    ...signed,
    ...lynx,
    ...extraHeaders,
  };
  const response = await fetch(sharedServer.url + (row.path ?? path.replace(":id", String(id))), {
    method,
    headers,
    body,
  });
  const isStream = response.headers.get("content-type")?.includes("text/event-stream");
  const text = isStream
    ? await response.body.cancel().then(() => "")
    : (await readReply(method, response)).text;
  const requestId = response.headers.get("x-orca-request-id");
  return { status: response.status, text: text.replace(requestId, ""), requestId };
}

test("the table lists exactly the handlers in app/", () => {
  expect(Object.keys(TABLE).sort()).toEqual(findRoutes().sort());
});

describe.each(Object.entries(TABLE))("%s", (route, row) => {
  test("admits those it should and nobody else, from this workspace or another", async () => {
    const id = await row.id?.(world);
    const head = await auditHead();

    for (const client of callers().filter(row.who)) {
      expect.soft((await send(route, client, id)).status, nameOf(client)).toBeOneOf(row.who(client));
    }

    for (const stranger of world.strangers.filter((client) => !row.who(client))) {
      const name = `another workspace's ${nameOf(stranger)}`;
      if (id !== undefined) {
        const unknown = typeof id === "number" ? 2_000_000_000 : "0".repeat(24);
        const [theirs, nobodys] = [await send(route, stranger, id), await send(route, stranger, unknown)];
        expect.soft(theirs.status, name).toBe(404);
        expect.soft(theirs.text, name).toBe(nobodys.text.replace(String(unknown), String(id)));
      } else if (route.startsWith("GET")) {
        expect.soft((await send(route, stranger)).text, name).not.toContain(MARK);
      }
      if (stranger.kind === "session" && /\/api\/workspace\b/.test(route)) {
        const asHome = await send(route, stranger, id, { "x-holdpoint-workspace": String(world.home.id) });
        expect.soft(asHome.status, `${name}, naming this workspace`).toBe(404);
      }
    }
    expect(await auditHead(), "a refused request changed something").toBe(head);

    for (const client of callers().filter((client) => !row.who(client))) {
      const { status, text, requestId } = await send(route, client, await row.id?.(world, client));
      expect
        .soft(status, `${nameOf(client)}: ${text.slice(0, 200)}`)
        .toBeOneOf(row.status ? [row.status] : [200, 201]);
      expect.soft(requestId).toMatch(/^req_/);
      if (client.role !== "reviewer") continue;
      expect.soft(text, nameOf(client)).not.toContain(world.othersHold);
      if (row.id === make.namingHold)
        expect.soft((await send(route, client, world.othersHold)).status, nameOf(client)).toBe(404);
    }
  });
});

describe("another workspace's id outside the path", () => {
  test("is as unknown as any other in a body or a query", async () => {
    const { away, home } = world;
    const [rule, key] = [await away.addRule(), await away.addAgent()];
    const replies = async (policy_id) => {
      const all = await Promise.all([
        away.admin.send("POST", "firewall/rules", { ...HOLD_PROD_WRITES, policy_id }),
        away.admin.send("PUT", `firewall/rules/${rule.id}`, { policy_id }),
        away.admin.send("POST", "keys", { name: "bot", scopes: ["gateway"], policy_id }),
        away.admin.send("PUT", `keys/${key.keyId}`, { policy_id }),
        away.admin.send("GET", `firewall/rules?policy_id=${policy_id}`),
      ]);
      return all.map(({ status, text }) => [status, text.replace(String(policy_id), "N")]);
    };
    expect(await replies(await home.policyId())).toEqual(await replies(2_000_000_000));
  });

  test("opens nothing as a retry header, a token's workspace or a callback", async () => {
    const { away, home, agent } = world;
    await away.addRule();
    const id = await agent.hold();
    await home.admin.approve(id);
    expect(await (await away.addAgent()).retry(id, prodWrite())).toMatchObject({
      verdict: "pending_approval",
      previous_approval_id: null,
    });
    expect(await agent.poll(id)).toMatchObject({ claimable: true });

    const asHome = await away.admin.send("GET", "keys", undefined, {
      "x-holdpoint-workspace": String(home.id),
    });
    expect(asHome.text).not.toContain(MARK);

    const [hold, body] = [await make.hold(world), '{"decision":"approved"}'];
    expect(
      (await home.callback(hold, body, signature(`not-${WEBHOOK_SECRET}`, `${hold}\n${body}`))).status,
    ).toBe(401);
  });
});
