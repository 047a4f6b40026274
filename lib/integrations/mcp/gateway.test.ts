// What the gateway needs of the SDK's server, beyond its documentation.
import {
  createMcpHandler,
  Server,
  type CallToolResult,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { describe, expect, test } from "vitest";
import { parseJson } from "@/lib/base/json/parse";
import { ExactNumbers } from "./exact-numbers";
import { IDENTITY } from "./identity";

const BIG = "12345678901234567890";

type Answer = (server: Server, context: ServerContext) => CallToolResult | Promise<CallToolResult>;

function call(version: string, answer: Answer): Promise<Response> {
  const build = () => {
    const server = new Server(IDENTITY, { capabilities: { tools: {} } });
    server.setRequestHandler("tools/call", (_request, context) => answer(server, context));
    return server;
  };
  const envelope = {
    "io.modelcontextprotocol/protocolVersion": version,
    "io.modelcontextprotocol/clientInfo": IDENTITY,
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const params = { name: "read", ...(version.startsWith("2026") && { _meta: envelope }) };
  const headers = {
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
    "mcp-protocol-version": version,
    "mcp-method": "tools/call",
    "mcp-name": "read",
  };
  const request = new Request("http://localhost/mcp", { method: "POST", headers });
  const parsedBody = { jsonrpc: "2.0", id: 1, method: "tools/call", params };
  return createMcpHandler(build, { responseMode: "sse" }).fetch(request, { parsedBody });
}

describe.for(["2025-11-25", "2026-07-28"])("for a client of %s, the SDK", (version) => {
  test("writes a long event as one chunk, and quotes a marked number at most twice", async () => {
    const numbers = new ExactNumbers();
    const structuredContent = numbers.wrap(parseJson(`[${BIG}, "${"x".repeat(200_000)}"]`));
    const response = await call(version, (server) =>
      server.projectCallToolResult({ content: [], structuredContent }, undefined),
    );
    const events: string[] = [];
    for await (const chunk of response.body.pipeThrough(numbers.unwrapping()))
      events.push(Buffer.from(chunk).toString().replace(/x{9,}/g, "…"));

    expect(events).toEqual([expect.stringMatching(/^event: message\n.*\n\n$/s)]);
    expect(events[0]).toContain(`[${BIG},"…"]`);
    expect(events[0]).toContain(`[${BIG},\\"…\\"]`);
  });

  test("aborts a call's signal and ends its stream when its server is closed", async () => {
    let signal: AbortSignal;
    const response = await call(version, async (server, { mcpReq }) => {
      signal = mcpReq.signal;
      await mcpReq.notify({ method: "notifications/progress", params: { progressToken: 1, progress: 0 } });
      await server.close();
      return { content: [] };
    });
    expect(await response.text()).not.toContain('"result"');
    expect(signal.aborted).toBe(true);
  });
});
