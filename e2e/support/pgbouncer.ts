import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chmod, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { freePort, until } from "./wait";

export const pgbouncerProgram = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"]
  .map((folder) => join(folder, "pgbouncer"))
  .find(existsSync);

/** PgBouncer before a database, with its default settings but for these. `url` is the same database through it. */
export async function startPgbouncer(databaseUrl: string, ...settings: string[]) {
  if (!pgbouncerProgram) throw new Error("PgBouncer is not installed.");
  const url = new URL(databaseUrl);
  const folder = await mkdtemp(join(tmpdir(), "holdpoint-pgbouncer-"));
  const port = await freePort();
  const lines = [
    "[databases]",
    `* = host=${url.hostname} port=${url.port || 5432}`,
    "[pgbouncer]",
    "listen_addr = 127.0.0.1",
    `listen_port = ${port}`,
    "unix_socket_dir =",
    "auth_type = trust",
    `auth_file = ${join(folder, "users")}`,
    ...settings,
  ];
  await chmod(folder, 0o755);
  await writeFile(join(folder, "users"), `"${url.username}" "${decodeURIComponent(url.password)}"\n`);
  await writeFile(join(folder, "pgbouncer.ini"), lines.join("\n"));
  // PgBouncer refuses to run as root.
  const user = process.getuid?.() === 0 ? ["--user", "nobody"] : [];
  const child = spawn(pgbouncerProgram, [...user, join(folder, "pgbouncer.ini")]);
  const closed = once(child, "close");
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (chunk) => (log += chunk));
  await until("PgBouncer to start", () => {
    if (child.exitCode !== null) throw new Error(`PgBouncer exited:\n${log}`);
    return log.includes("process up");
  });

  url.host = `127.0.0.1:${port}`;
  async function stop() {
    child.kill("SIGKILL");
    await closed;
    await rm(folder, { recursive: true, force: true });
  }
  return { url: url.href, stop };
}
