import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, type AddressInfo } from "node:net";
import { pipeline } from "node:stream";
import { createServer } from "node:tls";
import { Agent } from "undici";
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from "vitest";
import { runCli } from "../support/cli";
import { startIdentityProvider } from "../support/identity-provider";
import { addMcpServer, connectMcp } from "../support/mcp-client";
import { REPORT } from "../support/mcp-server";
import { createCertificate, startReceiver } from "../support/receiver";
import { startServer } from "../support/server";
import { followSignOn } from "../support/sign-on";
import { startSlack } from "../support/slack";
import { startTinyproxy, TINYPROXY } from "../support/tinyproxy";
import { answerWith, messageFrom, relayTo, toolCall } from "../support/upstream";
import { until } from "../support/wait";
import { addWorkspace, setUpOwner } from "../support/workspace";

const cleanUps: (() => unknown)[] = [];

/** A server that reaches tinyproxy plainly for https:// URLs, and over TLS for http:// ones. */
async function startBehindProxy() {
  const certificate = await createCertificate();
  cleanUps.push(certificate.remove);
  const tls = { cert: readFileSync(certificate.certFile), key: readFileSync(certificate.keyFile) };
  const proxy = await startTinyproxy();
  cleanUps.push(proxy.stop);
  const front = createServer(tls, (socket) =>
    pipeline(socket, connect(proxy.port, "127.0.0.1"), socket, () => {}),
  );
  await once(front.listen(0, "127.0.0.1"), "listening");
  const [provider, slack] = [await startIdentityProvider({ tls }), await startSlack()];
  const bypassed = await startReceiver({ certificate });
  cleanUps.push(() => front.close(), provider.stop, slack.stop, bypassed.stop);
  const server = await startServer({
    env: {
      ...provider.env,
      ...slack.env,
      NODE_EXTRA_CA_CERTS: certificate.certFile,
      HTTPS_PROXY: `${proxy.credentials}@127.0.0.1:${proxy.port}`,
      http_proxy: `https://${proxy.credentials}@127.0.0.1:${(front.address() as AddressInfo).port}`,
      NO_PROXY: `<-loopback>, ${new URL(bypassed.url).host}`,
    },
  });
  cleanUps.push(server.stop);
  provider.register(server.url);
  return { server, owner: await setUpOwner(server), proxy, provider, slack, bypassed, certificate, tls };
}

describe.skipIf(!TINYPROXY && !process.env.CI)("behind tinyproxy", () => {
  let world: Awaited<ReturnType<typeof startBehindProxy>>;
  beforeAll(async () => void (world = await startBehindProxy()));
  afterAll(async () => {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  });

  const newWorkspace = () => addWorkspace(world.server, world.owner);
  const tunnelsTo = async (url: string) =>
    (await world.proxy.tunnels()).filter((target) => target.endsWith(`:${new URL(url).port}`));

  /** Gives the result of a test message's first try. */
  async function sendWebhook(url: string) {
    const workspace = await newWorkspace();
    await workspace.configure({ approval_webhook_url: url, approval_webhook_secret: "s".repeat(16) });
    await workspace.admin.post("firewall/settings/test");
    return until("the try", async () =>
      (await workspace.admin.list("firewall/deliveries")).find(({ attempts }) => attempts > 0),
    );
  }

  test("a webhook goes to the address that was judged, under its own name", async () => {
    const receiver = await startReceiver(world);
    onTestFinished(receiver.stop);
    const { host, port } = new URL(receiver.url);
    expect(await sendWebhook(`https://localhost:${port}/hook`)).toMatchObject({ status: "delivered" });
    expect(receiver.messages[0].headers).toMatchObject({ host: `localhost:${port}` });
    expect(receiver.messages[0].headers).not.toHaveProperty("proxy-authorization");
    expect(await tunnelsTo(receiver.url)).toEqual([host]);
  });

  test("the address guard and the check of certificates still hold", async () => {
    const untrusted = await startReceiver(world.server);
    onTestFinished(untrusted.stop);
    const unlisted = untrusted.url.replace("127.0.0.1", "127.0.0.2");
    expect((await sendWebhook(unlisted)).last_error).toContain("HOLDPOINT_OUTBOUND_ALLOW");
    expect(await tunnelsTo(unlisted)).toEqual([]);
    expect((await sendWebhook(untrusted.url)).last_error).toContain("certificate");
    expect(untrusted.messages).toEqual([]);
  });

  test("a host in NO_PROXY is reached directly", async () => {
    expect(await sendWebhook(world.bypassed.url)).toMatchObject({ status: "delivered" });
    expect(await tunnelsTo(world.bypassed.url)).toEqual([]);
  });

  test("the relay, the MCP gateway and Slack use the proxy", async () => {
    const workspace = await newWorkspace();
    const calls = [toolCall("docs.read", {})];
    const relay = await relayTo(workspace, (response, body) => answerWith(response, body, calls));
    expect((await messageFrom(relay.openai(), true)).tool_calls).toMatchObject(calls);
    const mcp = await addMcpServer(workspace.admin);
    expect(await (await connectMcp(relay.agent, "2025")).call("db.report")).toMatchObject(REPORT);
    expect(await workspace.admin.put("slack", world.slack.addTeam().settings)).toMatchObject({
      connected: true,
    });
    for (const url of [relay.upstream.base_url, mcp.url, world.slack.env.HOLDPOINT_SLACK_API_URL])
      expect(await tunnelsTo(url), url).not.toEqual([]);
  });

  test("sign-on uses the proxy, and without it nobody gets in", async () => {
    const { server, provider, proxy, owner, tls } = world;
    const dispatcher = new Agent({ connect: { ca: tls.cert } });
    onTestFinished(() => dispatcher.destroy());
    provider.person = { sub: "owner", email: owner.email, email_verified: true };
    expect(await followSignOn(server.url, { dispatcher })).toMatchObject({
      error: null,
      cookie: expect.stringContaining("session"),
    });
    // Discovery twice, then the token, the keys and userinfo.
    expect(await tunnelsTo(provider.issuer)).toHaveLength(5);

    await proxy.stop();
    expect(await followSignOn(server.url, { dispatcher })).toMatchObject({
      error: "OAuthSignin",
      cookie: "",
    });
    await until("the cause in the log", () => server.output().includes("the proxy could not be used"));
    for (const secret of [proxy.password, btoa(proxy.credentials)])
      expect(server.output()).not.toContain(secret);
  });
});

test("a malformed proxy stops the start with one sentence, and no password", async () => {
  const env = { ...inject("server").env, https_proxy: "http://kim:hunter2@proxy:port" };
  const { code, stdout, stderr } = await runCli(["serve"], env);
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/^(?!.*hunter2).*https_proxy must be .*\.\n$/);
});
