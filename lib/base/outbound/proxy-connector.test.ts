import dns from "node:dns/promises";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { parseCidrs } from "@/lib/base/addresses/allow-list";
import { proxyConfig } from "@/lib/base/runtime/proxy-config";
import { createOutbound } from "./client";
import { describeFailure } from "./describe-failure";

/** A client whose names all have these addresses, and a proxy that connects to nothing and gives this answer. */
async function setUp(addresses: string[], env = {}, answer = "HTTP/1.1 403 Forbidden\r\n\r\n") {
  const asked: string[] = [];
  const server = createServer((_request, response) => response.end("direct")).on(
    "connect",
    (request, socket) => {
      asked.push(request.url);
      socket.end(answer);
    },
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const lookup = vi.spyOn(dns, "lookup").mockImplementation((async () => {
    if (addresses.length === 0) throw Object.assign(new Error(), { code: "ENOTFOUND" });
    return addresses.map((address) => ({ address, family: address.includes(":") ? 6 : 4 }));
  }) as never);
  const proxy = `127.0.0.1:${port}`;
  const settings = proxyConfig({ HTTPS_PROXY: proxy, HTTP_PROXY: proxy, NO_PROXY: "<-loopback>", ...env });
  const client = createOutbound(parseCidrs("127.0.0.1, ::1"), settings);
  onTestFinished(async () => {
    lookup.mockRestore();
    server.close();
    await client.close();
  });
  const get = (url: string) => client.fetch(url).then((response) => response.text(), describeFailure);
  return { get, asked, port };
}

test.each(["https", "http"])(
  "over %s, the proxy is asked only for addresses that the guard permits",
  async (scheme) => {
    const { get, asked } = await setUp(["::1", "127.0.0.2", "127.0.0.1"]);
    expect(await get(`${scheme}://a.test:8443`)).toBe("the proxy answered 403 when asked for 127.0.0.1:8443");
    expect(asked).toEqual(["127.0.0.1:8443", "[::1]:8443"]);
  },
);

test.each([
  ["https://a.test", ["127.0.0.2"], "", "127.0.0.2 is not a public address"],
  [
    "https://a.test",
    [],
    "b.test",
    "not found; if only the proxy can look it up, add it to HOLDPOINT_PROXY_RESOLVES",
  ],
  ["http://a.test", ["127.0.0.2"], "*", "which plain http:// requires"],
  ["https://127.0.0.2", ["127.0.0.2"], "*", "127.0.0.2 is not a public address"],
])(
  "%s at %j is refused before the proxy is asked",
  async (url, addresses, HOLDPOINT_PROXY_RESOLVES, words) => {
    const { get, asked } = await setUp(addresses, { HOLDPOINT_PROXY_RESOLVES });
    expect(await get(url)).toContain(words);
    expect(asked).toEqual([]);
  },
);

test("a name that only the proxy can look up is passed on once it is listed", async () => {
  const { get, asked } = await setUp([], { HOLDPOINT_PROXY_RESOLVES: "a.test" });
  await get("https://x.a.test");
  expect(asked).toEqual(["x.a.test:443"]);
});

test("a name whose address is in NO_PROXY is reached directly", async () => {
  const { get, port } = await setUp(["127.0.0.1"], { NO_PROXY: "<-loopback>, 127.0.0.0/8" });
  expect(await get(`http://localhost:${port}`)).toBe("direct");
});

test.each([
  ["", "the proxy could not be used: the connection closed before the answer was complete"],
  ["HTTP/1.1 407 No\r\n\r\n", "the proxy needs the right user name and password (407)"],
])("a proxy that answers %j is asked once, and not gone around", async (answer, words) => {
  const { get, asked, port } = await setUp(["127.0.0.1"], {}, answer);
  expect(await get(`http://127.0.0.1:${port}`)).toBe(words);
  expect(asked).toHaveLength(1);
});
