import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** Resolves with the first truthy result of `probe`; `what` names the wait if it times out. */
export async function until<T>(what: string, probe: () => T | Promise<T>, timeoutMs = 15_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const result = await probe();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Timed out waiting for ${what}.`);
    await sleep(20);
  }
}

/** Resolves just after a deadline that the server gave, such as `expires_at`. */
export async function justAfter(time: string) {
  while (Date.now() <= Date.parse(time)) await sleep(Date.parse(time) - Date.now() + 1);
}

/** From below the range that systems give to outgoing connections, so that none takes it while a server restarts. */
export async function freePort(): Promise<number> {
  const port = randomInt(11_000, 32_000);
  const probe = createServer().listen(port, "127.0.0.1");
  if (!(await once(probe, "listening").catch(() => null))) return freePort();
  await once(probe.close(), "close");
  return port;
}
