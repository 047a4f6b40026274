// The hook's whole run, with an allowed call to a local stand-in, against a bare `node -e 0`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { percentile } from "./statistics";

const server = createServer((_request, response) => response.end('{"verdict":"allow"}'));
await once(server.listen(0, "127.0.0.1"), "listening");
const env = {
  HOLDPOINT_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
  HOLDPOINT_KEY: "any",
};

async function time(args: string[]): Promise<number> {
  const started = performance.now();
  const child = spawn(process.execPath, args, { env: env as unknown as NodeJS.ProcessEnv });
  child.stdin.on("error", () => {}).end('{"tool_name":"Bash","tool_input":{"command":"ls"}}');
  const [code] = await once(child, "exit");
  if (code !== 0) throw new Error(`node ${args.join(" ")} exited with ${code}`);
  return performance.now() - started;
}

const bare: number[] = [];
const hook: number[] = [];
for (let round = 0; round < 40; round++) {
  bare.push(await time(["-e", "0"]));
  hook.push(await time(["dist/cli.js", "hook", "claude-code"]));
}
server.close();
const [bareMs, hookMs] = [percentile(bare, 50), percentile(hook, 50)];
console.log(
  `node -e 0: ${bareMs.toFixed(1)} ms; hook with its request: ${hookMs.toFixed(1)} ms; ratio ${(hookMs / bareMs).toFixed(2)}`,
);
