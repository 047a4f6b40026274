// A side thread: the same routes as the main thread's, on connections of its own, behind a private loopback port.
import { once } from "node:events";
import { createServer, maxHeaderSize, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { format } from "node:util";
import { parentPort, workerData } from "node:worker_threads";
import { safeEqual } from "@/lib/base/crypto/signatures";
import { outbound } from "@/lib/base/outbound/shared-client";
import { log } from "@/lib/base/runtime/log";
import { beginShutdown } from "@/lib/base/runtime/shutdown";
import { shareNotices } from "@/lib/db/changes";
import { joinDatabase } from "@/lib/db/open";
import { REQUEST_ID_HEADER } from "@/lib/http/reply";
import { directListener } from "../direct";
import { SECRET_HEADER } from "./forward";
import type { ThreadData, ThreadOrder } from "./side-threads";

const { config, secret } = workerData as ThreadData;
const database = await joinDatabase(config);
shareNotices();
// Next prints its errors, which would break the log's form.
console.error = (...parts: unknown[]) => log().error(format(...parts));

const idOf = ({ headers }: IncomingMessage): string => String(headers[REQUEST_ID_HEADER.toLowerCase()]);
const listener = directListener(idOf, { dev: false });
// The main thread keeps the timeouts, and adds a few headers.
const options = { keepAliveTimeout: 0, requestTimeout: 0, maxHeaderSize: 2 * maxHeaderSize };
const server = createServer(options, (request, response) => {
  if (safeEqual(String(request.headers[SECRET_HEADER]), secret)) listener(request, response);
  else request.destroy();
});
await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }), "listening");

parentPort?.on("message", async (order: ThreadOrder) => {
  if (order === "drain") return beginShutdown();
  await Promise.all([outbound().close(), database.close()]);
  process.exit(0);
});
parentPort?.postMessage((server.address() as AddressInfo).port);
