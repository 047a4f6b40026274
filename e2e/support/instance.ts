import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { CLI, NODE_FLAGS, spawnProgram } from "./cli";
import type { Env } from "./storage";
import { freePort, until } from "./wait";

/** The addresses of the instances that run another build than this one. */
export const otherBuilds = new Set<string>();

/** One `holdpoint serve` on a port of its own, not yet started. */
export async function newInstance(shared: Env, cli = CLI) {
  const port = String(await freePort());
  const url = `http://127.0.0.1:${port}`;
  if (cli === CLI) otherBuilds.delete(url);
  else otherBuilds.add(url);
  // No test may reach the real Slack. Those that need one give a stand-in's address.
  const env: Env = { HOLDPOINT_SLACK_API_URL: `${url}/api/no-slack`, ...shared, PORT: port };
  let child: ChildProcess | undefined;
  let output = "";
  const hasExited = () => !child || child.exitCode !== null || child.signalCode !== null;

  async function start(changes: Env = {}) {
    const from = output.length;
    const { stdout, stderr } = (child = spawnProgram(process.execPath, [...NODE_FLAGS, cli, "serve"], {
      ...env,
      ...changes,
    }));
    for (const stream of [stdout, stderr])
      stream.setEncoding("utf8").on("data", (chunk) => (output += chunk));
    const isReady = () => {
      if (hasExited()) throw new Error(`The server exited at start:\n${output.slice(-5000)}`);
      return output.includes("Holdpoint is listening", from);
    };
    await until("the server to start", isReady, 60_000);
  }

  /** Gives the exit code. */
  async function end(signal: NodeJS.Signals) {
    if (!child || hasExited()) return child?.exitCode;
    child.kill(signal);
    return (await once(child, "close"))[0] as number | null;
  }

  return {
    url,
    env,
    start,
    hasExited,
    pid: () => child?.pid as number,
    /** All that it has printed, over every start. */
    output: () => output,
    /** Its JSON log lines. */
    log: () => (output.match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line)),
    /** A crash: the process ends at once and its data stays. */
    kill: () => end("SIGKILL"),
    terminate: () => end("SIGTERM"),
    /** Shuts down cleanly if still running, then serves the same data on the same port. */
    async restart(changes: Env = {}) {
      await end("SIGTERM");
      await start(changes);
    },
  };
}
