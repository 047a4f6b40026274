import { spawn } from "node:child_process";
import { stringifyJson } from "@/lib/base/json/write";
import { StartupError } from "@/lib/base/runtime/startup-error";
import { Holdpoint } from "@/lib/client/holdpoint";
import { exitOf, SIGNALS } from "../child";
import { linesOf } from "./lines";
import { INVALID_REQUEST } from "./read-line";
import { Session } from "./session";

const MAX_LINE_MIB = 32;

interface Options {
  name: string;
  wait: string;
  conversationId?: string;
  runId?: string;
  agentId?: string;
}

function gateFor(name: string, { wait, conversationId, runId, agentId }: Options): Holdpoint {
  if (!/^[^.]{1,64}$/.test(name))
    throw new StartupError(
      "--name must be 1 to 64 characters with no dot, since tools are named <name>.<tool>.",
    );
  if (!(Number(wait) >= 1)) throw new StartupError("--wait must be a number of seconds, 1 or more.");
  const deadlineMs = Number(wait) * 1000;
  return new Holdpoint({
    skill: name,
    conversationId,
    runId,
    agentId,
    deadlineMs,
    callId: null,
    withdrawAtDeadline: false,
  });
}

async function readClient(session: Session): Promise<void> {
  for await (const line of linesOf(process.stdin, MAX_LINE_MIB * 2 ** 20)) {
    const text = line?.toString().trim();
    if (text === undefined)
      session.refuse([], INVALID_REQUEST, `the line is longer than ${MAX_LINE_MIB} MiB`);
    else if (text) session.fromClient(text);
  }
}

/** Whole lines only, so that the wrapper's own messages never land inside one. */
async function readServer(session: Session, output: AsyncIterable<Buffer>): Promise<void> {
  for await (const line of linesOf(output, Infinity)) {
    if (!line) continue;
    await new Promise((written) => process.stdout.write(session.fromServer(line), written));
  }
}

export async function mcp([program = "", ...args]: string[], options: Options): Promise<void> {
  const name = options.name.trim();
  const gate = gateFor(name, options);
  const env = { ...process.env, HOLDPOINT_KEY: undefined, HOLDPOINT_TOKEN: undefined };
  const server = spawn(program, args, { env, stdio: ["pipe", "pipe", "inherit"] });
  const session = new Session(name, gate, {
    toClient: (message) => process.stdout.write(`${stringifyJson(message)}\n`),
    toServer: (text) => server.stdin.write(`${text}\n`),
  });
  const hangUp = (): void => {
    session.stopWaiting();
    process.stdin.destroy();
    server.stdin.end();
  };
  for (const signal of SIGNALS) process.on(signal, hangUp);
  for (const pipe of [process.stdout, server.stdin]) pipe.on("error", hangUp);
  readClient(session).then(hangUp, hangUp);

  const exited = exitOf(server).finally(hangUp);
  await readServer(session, server.stdout);
  process.exitCode = await exited;
  session.serverEnded();
}
