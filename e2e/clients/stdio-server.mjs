// A stdio MCP server for both protocol eras. Each result tells how many writes have run.
// Given a file, it adds each write's connection to it.
import { appendFileSync } from "node:fs";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

let writes = 0;
const result = (data) => ({
  content: [{ type: "text", text: JSON.stringify(data) }],
  structuredContent: data,
});

serveStdio(() => {
  const server = new McpServer({ name: "db", version: "1.0.0" });
  const inputSchema = z.object({ connection: z.string(), fail: z.boolean().optional() });
  server.registerTool(
    "write",
    { inputSchema, annotations: { destructiveHint: true } },
    ({ connection, fail }) => {
      if (process.argv[2]) appendFileSync(process.argv[2], `${connection}\n`);
      return { ...result({ writes: ++writes }), isError: fail };
    },
  );
  server.registerTool("status", { annotations: { destructiveHint: false } }, () =>
    result({ writes, credentials: [process.env.HOLDPOINT_KEY, process.env.HOLDPOINT_TOKEN].filter(Boolean) }),
  );
  server.registerResource("schema", "db://schema", {}, ({ href }) => ({
    contents: [{ uri: href, text: "plans" }],
  }));
  return server;
});
