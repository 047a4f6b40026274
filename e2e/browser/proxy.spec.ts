import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { startServer } from "../support/server";
import { freePort, until } from "../support/wait";
import { createWorkspace } from "../support/workspace";
import { button, cardOf, expect, signInAs, test } from "./fixtures";

const VISITOR = "203.0.113.7";

test.use({ ignoreHTTPSErrors: true });

test("behind a TLS proxy, cookies are secure, the visitor's address is known and the queue is live", async ({
  page,
}) => {
  const port = await freePort();
  const origin = `https://localhost:${port}`;
  const server = await startServer({
    env: { HOLDPOINT_URL: origin, HOLDPOINT_TRUSTED_PROXIES: "127.0.0.1/32" },
  });
  const { certFile, keyFile } = server.certificate;
  // Like nginx as it comes, it replaces Host. The first forwarded address is one that the visitor made up.
  const proxy = createServer(
    { cert: readFileSync(certFile), key: readFileSync(keyFile) },
    (incoming, outgoing) => {
      const forwarded = { host: new URL(server.url).host, "x-forwarded-for": `10.0.0.1, ${VISITOR}` };
      const options = { method: incoming.method, headers: { ...incoming.headers, ...forwarded } };
      const onward = request(server.url + incoming.url, options, (reply) =>
        reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
      );
      incoming.pipe(onward.on("error", () => outgoing.destroy()));
    },
  );
  await once(proxy.listen(port, "127.0.0.1"), "listening");
  try {
    const workspace = await createWorkspace(server, { starter: true });
    const agent = await workspace.addAgent();
    await page.goto(`${origin}/events`);
    await signInAs(page, workspace.email);
    await page.waitForURL(`${origin}/events?workspace=${workspace.id}`);
    const streaming = page.waitForResponse("**/stream");
    await page.goto(origin);
    await streaming;

    const id = await agent.hold();
    await button(cardOf(page, id), "Approve").click();
    expect(await agent.poll(id, 10)).toMatchObject({
      state: "approved",
      url: expect.stringContaining(origin),
    });
    const cookies = await page.context().cookies();
    expect(cookies.filter(({ secure }) => !secure)).toEqual([]);
    expect(cookies).toContainEqual(
      expect.objectContaining({ name: `__Host-holdpoint.session.${port}`, httpOnly: true }),
    );
    const line = await until("the log line", () => server.log().find(({ method }) => method === "PATCH"));
    expect(line.address).toBe(VISITOR);
  } finally {
    proxy.close().closeAllConnections();
    await server.stop();
  }
});
