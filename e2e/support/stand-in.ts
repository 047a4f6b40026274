import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export type Script = (response: ServerResponse, request: IncomingMessage & { text: string }) => unknown;

/** A local HTTP server that answers as the test says, for the length of that test. */
export async function standIn(script: Script) {
  const server = createServer(async (request, response) =>
    script(response, Object.assign(request, { text: await text(request) })),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export const sendJson = (response: ServerResponse, body: unknown, status = 200) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));

/** The ways in which something that is not a working Holdpoint may answer. */
export const BAD_ANSWERS: Record<string, Script> = {
  HTML: (response) => response.end("<html>allow</html>"),
  "a proxy's error page": (response) => response.writeHead(502).end("<html>Bad gateway</html>"),
  "half a reply": (response) =>
    response.writeHead(200, { "content-length": 99 }).write('{"verdict":"allow"}', () => response.destroy()),
  "cut-off JSON": (response) => response.end('{"verdict":"allow"'),
  "an unknown verdict": (response) => sendJson(response, { verdict: "ALLOW" }),
  "an unknown state": (response) =>
    sendJson(response, { verdict: "pending_approval", approval_id: "a", id: "a", state: "escalated" }),
  "sanitize with no arguments": (response) => sendJson(response, { verdict: "sanitize" }),
  "a redirect": (response) => response.writeHead(307, { location: "/elsewhere" }).end('{"verdict":"allow"}'),
  nothing: () => {},
};
