import { execFile } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { chown, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { freePort } from "./wait";

const run = promisify(execFile);
const DEBIAN = "/usr/lib/postgresql";

/** The folder that holds `initdb` and `pg_ctl`, if PostgreSQL is installed. */
export function postgresBinaries() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  return [
    ...versions.map((version) => join(DEBIAN, version, "bin")),
    ...(process.env.PATH ?? "").split(delimiter),
  ].find((folder) => existsSync(join(folder, "initdb")));
}

/** PostgreSQL refuses to run as root. */
async function unprivilegedUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = async (flag: string) => Number((await run("id", [flag, "postgres"])).stdout);
  return { uid: await id("-u"), gid: await id("-g") };
}

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

/** A throwaway cluster. `stop` and `start` make an outage; `remove` ends it for good. */
export async function startCluster({ durable = false } = {}) {
  const binaries = postgresBinaries();
  if (!binaries) throw new Error("PostgreSQL is not installed. Install it, or set TEST_DATABASE_URL.");
  const folder = await mkdtemp(join(tmpdir(), "holdpoint-pg-"));
  const user = await unprivilegedUser();
  if (user) await chown(folder, user.uid, user.gid);
  const tool = (name: string, ...args: string[]) =>
    run(join(binaries, name), ["-D", join(folder, "data"), ...args], { cwd: folder, ...user });

  const port = await freePort();
  const options = `-p ${port} -k ${folder} -c listen_addresses=127.0.0.1 -c fsync=${durable ? "on" : "off"} -c max_connections=200`;
  let running = false;
  async function start() {
    await tool("pg_ctl", "-w", "-l", join(folder, "log"), "-o", options, "start");
    running = true;
  }
  /** "immediate" is a crash: the next start replays the write-ahead log. */
  async function stop(mode: "fast" | "immediate" = "fast") {
    if (running) await tool("pg_ctl", "-w", "-m", mode, "stop");
    running = false;
  }
  async function remove() {
    await stop();
    await rm(folder, { recursive: true, force: true });
  }

  await tool(
    "initdb",
    "-U",
    "postgres",
    "-A",
    "trust",
    "-E",
    "UTF8",
    "--no-locale",
    "--lc-ctype=C.UTF-8",
    "--no-sync",
  );
  await start();
  return { url: `postgresql://postgres@127.0.0.1:${port}/postgres`, start, stop, remove };
}

export async function queryPostgres(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}
