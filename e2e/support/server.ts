import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { runCli, spawnCli } from "./cli";
import { createCertificate, type Certificate } from "./receiver";
import { createStorage, type Database, type Env } from "./storage";
import { freePort, until } from "./wait";

/** What clients need of a server. Plain data, so that it can be handed to another process. */
export interface ServerAddress {
  url: string;
  env: Env;
  certificate: Certificate;
}

export interface ServerOptions {
  database?: Database;
  /** The PostgreSQL cluster to make a database in: by default TEST_DATABASE_URL, else a throwaway one. */
  clusterUrl?: string;
  env?: Env;
}

export type Server = Awaited<ReturnType<typeof startServer>>;

/** Serves the built product on a free port and an empty database. */
export async function startServer({ database = "sqlite", clusterUrl, env: extra }: ServerOptions = {}) {
  const [storage, certificate, port] = await Promise.all([
    createStorage(database, clusterUrl),
    createCertificate(),
    freePort(),
  ]);
  const url = `http://127.0.0.1:${port}`;
  const env: Env = {
    ...storage.env,
    PORT: String(port),
    HOLDPOINT_OUTBOUND_ALLOW: "127.0.0.1/32",
    // No test may reach the real Slack. Those that need one give a stand-in's address.
    HOLDPOINT_SLACK_API_URL: `${url}/api/no-slack`,
    NODE_EXTRA_CA_CERTS: certificate.certFile,
    ...extra,
  };
  let child: ChildProcess;
  let output = "";
  const hasExited = () => child.exitCode !== null || child.signalCode !== null;

  async function start(changes: Env = {}) {
    const { stdout, stderr } = (child = spawnCli(["serve"], { ...env, ...changes }));
    for (const stream of [stdout, stderr])
      stream.setEncoding("utf8").on("data", (chunk) => (output += chunk));
    const isReady = async () => {
      if (hasExited()) throw new Error(`The server exited at start:\n${output}`);
      return (await fetch(`${url}/readyz`).catch(() => null))?.ok;
    };
    await until("the server to start", isReady, 60_000);
  }

  async function end(signal: NodeJS.Signals) {
    if (hasExited()) return;
    child.kill(signal);
    await once(child, "close");
  }

  async function stop() {
    await end("SIGKILL");
    await Promise.all([storage.remove(), certificate.remove()]);
  }

  const findSetupLink = () => output.match(/https?:\/\/\S+\/setup#[\w.-]+/g)?.at(-1);
  try {
    await start();
    await until("the set-up link", findSetupLink);
  } catch (error) {
    await stop();
    throw error;
  }

  return {
    url,
    env,
    certificate: { certFile: certificate.certFile, keyFile: certificate.keyFile },
    dataDir: storage.dataDir,
    pid: () => child.pid as number,
    /** The one-time link that the first start printed. */
    setupLink: findSetupLink() as string,
    /** All that the server has printed, over every start. */
    output: () => output,
    cli: (args: string[], changes: Env = {}) => runCli(args, { ...env, ...changes }),
    /** A crash: the process ends at once and its data stays. */
    kill: () => end("SIGKILL"),
    /** Shuts down cleanly if still running, then serves the same data on the same port. */
    async restart(changes: Env = {}) {
      await end("SIGTERM");
      await start(changes);
    },
    /** Ends the server and deletes its data. */
    stop,
  };
}
