// Hono's Node adapter puts lighter classes of its own in place of the global Request and Response.
import { once } from "node:events";
import { createServer, request as send } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { fetch, Response as OutboundResponse } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { readBytes } from "@/lib/http/body";
import { REQUEST_ID_HEADER } from "@/lib/http/reply";
import { withoutCredential } from "@/lib/http/route";

const NATIVE = { Request, Response };

async function serve(handle: (request: Request) => unknown) {
  const handler = withoutCredential({ summary: "" }, ({ request }) => handle(request));
  const params = Promise.resolve({});
  const server = createServer(getRequestListener((request) => handler(request, { params, requestId: "r1" })));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
    for (const [name, value] of Object.entries(NATIVE)) Object.defineProperty(globalThis, name, { value });
  });
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

const init = { status: 202, headers: { "x-kept": "yes" } };

function rewrapped(inner: Response): Response {
  inner.headers.set("x-kept", "yes");
  return new Response(inner.body?.pipeThrough(new TransformStream()), inner);
}

test.for([
  ["Hono's response", () => new Response("body", init)],
  ["Node's response", () => new NATIVE.Response("body", init)],
  ["a copy of Hono's response", () => rewrapped(new Response("body", { status: 202 }))],
  ["a copy of undici's response", () => rewrapped(new OutboundResponse("body", { status: 202 }) as Response)],
] as const)("%s is sent as it is, with a header that was set afterwards", async ([, respond]) => {
  const reply = await fetch((await serve(respond)).url);
  expect([reply.status, await reply.text()]).toEqual([202, "body"]);
  expect([reply.headers.get("x-kept"), reply.headers.get(REQUEST_ID_HEADER)]).toEqual(["yes", "r1"]);
});

test.for(["before", "after"])("a signal first read %s the client leaves is aborted", async (when) => {
  let arrive: (request: Request) => void;
  const arrived = new Promise<Request>((resolve) => (arrive = resolve));
  const { server, url } = await serve(async (request) => {
    await readBytes(request);
    return new Promise(() => arrive(request));
  });
  const client = send(url, { method: "POST" })
    .on("error", () => {})
    .end("{}");
  const [[, outgoing], request] = await Promise.all([once(server, "request"), arrived]);
  if (when === "before") expect(request.signal.aborted).toBe(false);

  client.destroy();
  await once(outgoing, "close");

  expect(request.signal.aborted).toBe(true);
});

test("a body of unknown length can be left half read, and the refusal still arrives", async () => {
  const { url } = await serve((request) => readBytes(request, 4));
  const client = send(url, { method: "POST" }).on("error", () => {});
  client.write("more than four bytes");
  expect((await once(client, "response"))[0].statusCode).toBe(413);
});
