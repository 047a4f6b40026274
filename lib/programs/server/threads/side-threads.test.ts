import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pino from "pino";
import { expect, onTestFinished, test } from "vitest";
import { until } from "@/e2e/support/wait";
import { setLog } from "@/lib/base/runtime/log";
import { forward } from "./forward";
import { SideThreads } from "./side-threads";

const THREAD = `
  const { parentPort, threadId } = require("node:worker_threads");
  const server = require("node:http").createServer((request, response) => {
    if (request.url === "/crash") throw new Error("crashed");
    response.end(String(threadId));
  });
  parentPort.on("message", () => process.exit(0));
  server.listen(0, "127.0.0.1", () => parentPort.postMessage(server.address().port));`;

test("a thread that crashes refuses its request, and a new one takes the next", async () => {
  const logged = [];
  setLog(pino({}, { write: (line) => logged.push(JSON.parse(line)) }));
  const folder = mkdtempSync(join(tmpdir(), "holdpoint-thread-"));
  writeFileSync(join(folder, "thread.cjs"), THREAD);
  const threads = new SideThreads(join(folder, "thread.cjs"), {});
  const front = createServer(async (request, response) => {
    const exchange = { incoming: request, source: request, outgoing: response, requestId: "id" };
    await forward(await threads.addressOf("heavy"), exchange, () => {}).catch(({ status }) =>
      response.writeHead(status).end(),
    );
  });
  await once(front.listen(0, "127.0.0.1"), "listening");
  onTestFinished(async () => {
    front.close().closeAllConnections();
    await threads.close();
    rmSync(folder, { recursive: true });
  });
  const get = (path) => fetch(`http://127.0.0.1:${front.address().port}${path}`);

  const first = await (await get("/")).text();
  expect((await get("/crash")).status).toBe(503);
  const next = await until("a new thread", async () => (await get("/")).text());
  expect(Number(next)).toBeGreaterThan(Number(first));
  expect(logged).toMatchObject([{ thread: "heavy", err: { message: "crashed" } }]);
});
