// The hook's whole run, with an allowed call to a local stand-in, against a bare `node -e 0` and a bare request.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { percentile } from "./statistics";

async function time(args: string[], env: object): Promise<number> {
  const started = performance.now();
  const child = spawn(process.execPath, args, { env: env as NodeJS.ProcessEnv });
  child.stdin.on("error", () => {}).end('{"tool_name":"Bash","tool_input":{"command":"ls"}}');
  const [code] = await once(child, "exit");
  if (code !== 0) throw new Error(`node ${args.join(" ")} exited with ${code}`);
  return performance.now() - started;
}

const REQUEST = `require("http").request(process.env.HOLDPOINT_URL, { method: "POST" }, (reply) =>
  reply.resume().on("end", process.exit)).end("{}")`;
export async function measure(): Promise<void> {
  const server = createServer((_request, response) => response.end('{"verdict":"allow"}'));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const env = {
    HOLDPOINT_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    HOLDPOINT_KEY: "any",
  };

  const times: Record<"bare" | "request" | "hook", number[]> = { bare: [], request: [], hook: [] };
  for (let round = 0; round < 40; round++) {
    times.bare.push(await time(["-e", "0"], env));
    times.request.push(await time(["-e", REQUEST], env));
    times.hook.push(await time(["dist/cli.js", "hook", "claude-code"], env));
  }
  server.close();
  const bare = percentile(times.bare, 50);
  const request = percentile(times.request, 50) - bare;
  const hook = percentile(times.hook, 50);
  console.log(
    `node -e 0: ${bare.toFixed(1)} ms; one request adds ${request.toFixed(1)} ms; the hook: ${hook.toFixed(1)} ms`,
  );
  console.log(
    `The hook, less its request, takes ${((hook - request) / bare).toFixed(2)} times as long as node -e 0.`,
  );
}
