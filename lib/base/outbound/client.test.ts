import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { parseCidrs } from "@/lib/base/addresses/allow-list";
import { proxyConfig } from "@/lib/base/runtime/proxy-config";
import { createOutbound } from "./client";
import { describeFailure } from "./describe-failure";

let port;
let connections;
const server = createServer((request, response) => {
  if (request.url === "/moved") response.writeHead(307, { location: "/" }).end();
  else if (request.url === "/drop") request.socket.destroy();
  else if (request.url !== "/silent") request.pipe(response);
}).on("connection", () => connections++);

function outbound(allow) {
  const client = createOutbound(parseCidrs(allow), proxyConfig({}));
  onTestFinished(() => client.close());
  return client;
}
const failure = (pending) => pending.then(() => "it succeeded", describeFailure);

beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  port = server.address().port;
});
beforeEach(() => void (connections = 0));
afterAll(() => void server.close());

test.each(
  ["http", "https"].flatMap((scheme) =>
    ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"].map((host) => `${scheme}://${host}`),
  ),
)("%s is refused before any connection", async (origin) => {
  expect(await failure(outbound("10.0.0.0/8").fetch(`${origin}:${port}/`))).toContain(
    "HOLDPOINT_OUTBOUND_ALLOW",
  );
  expect(connections).toBe(0);
});

test.each(["127.0.0.1", "localhost"])("%s is reached once it is listed", async (host) => {
  const response = await outbound("127.0.0.1/32").fetch(`http://${host}:${port}/`, {
    method: "POST",
    body: "é",
  });
  expect(await response.text()).toBe("é");
});

test("a redirect is returned, even to a caller that asks to follow it", async () => {
  const response = await outbound("127.0.0.1").fetch(`http://127.0.0.1:${port}/moved`, {
    redirect: "follow",
  });
  expect(response.status).toBe(307);
});

test("failures are put in plain words", async () => {
  const { fetch } = outbound("127.0.0.1");
  const host = `127.0.0.1:${port}`;
  expect(await failure(fetch(`http://${host}/silent`, { signal: AbortSignal.timeout(20) }))).toBe(
    "no answer came in time",
  );
  expect(await failure(fetch(`http://${host}/drop`))).toMatch(/^the connection (closed|was reset)/);
  expect(await failure(fetch(`https://${host}/`))).toBe("the server does not speak TLS on that port");
  expect(await failure(fetch(`http://a:hunter2@${host}/`))).toBe(
    "the URL must not hold a user name or password",
  );
  expect(await failure(fetch("data:,x"))).toContain("https://");
});
