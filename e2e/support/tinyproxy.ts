import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { freePort, until } from "./wait";

export const TINYPROXY = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "tinyproxy"))
  .find(existsSync);

/** The real tinyproxy on loopback. It asks for a password. */
export async function startTinyproxy() {
  const folder = await mkdtemp(join(tmpdir(), "holdpoint-proxy-"));
  const [settings, logFile] = [join(folder, "settings"), join(folder, "log")];
  const port = await freePort();
  const password = "proxy-password";
  const lines = [`Port ${port}`, "Listen 127.0.0.1", `BasicAuth kim ${password}`, `LogFile "${logFile}"`];
  await writeFile(settings, `${lines.join("\n")}\n`);
  const child = spawn(TINYPROXY ?? "tinyproxy", ["-d", "-c", settings], { stdio: "ignore" });
  const closed = once(child, "close");
  const log = () => readFile(logFile, "utf8").catch(() => "");
  async function stop() {
    child.kill("SIGKILL");
    await closed;
    await rm(folder, { recursive: true, force: true });
  }
  await until("tinyproxy", async () => (await log()).includes("Accepting connections")).catch(
    async (error) => {
      await stop();
      throw error;
    },
  );
  return {
    port,
    password,
    credentials: `kim:${password}`,
    /** The `host:port` of each tunnel that it has been asked for. */
    tunnels: async () => [...(await log()).matchAll(/: CONNECT (\S+) HTTP/g)].map(([, target]) => target),
    stop,
  };
}
