import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { join } from "node:path";
import proxyAddress from "proxy-addr";
import { outbound } from "@/lib/base/outbound/shared-client";
import { config as preparedConfig, type Config } from "@/lib/base/runtime/config";
import { repeat } from "@/lib/base/runtime/repeat";
import { beginShutdown } from "@/lib/base/runtime/shutdown";
import { StartupError } from "@/lib/base/runtime/startup-error";
import { shareNotices } from "@/lib/db/changes";
import { openDatabase } from "@/lib/db/open";
import { CLIENT_ADDRESS_HEADER } from "@/lib/features/access/check-password";
import { expireOverdue } from "@/lib/features/approvals/expire";
import { eraseLapsedParked } from "@/lib/features/approvals/parked";
import { finishRevocations } from "@/lib/features/approvals/revoked-keys";
import { eraseOldShownArgs } from "@/lib/features/approvals/shown-args";
import { signEveryWorkspace } from "@/lib/features/audit/sign";
import { tallyEveryWorkspace } from "@/lib/features/events/tally";
import { applyRetention } from "@/lib/features/settings/retention";
import { runDeliveryWorker } from "./delivery-worker";
import { directListener } from "./direct";
import { frontListener } from "./front";
import { observe } from "./observe";
import { packageFolder } from "./package-folder";
import type { PagesOptions } from "./pages";
import { runStepWorker } from "./step-worker";
import { SideThreads } from "./threads/side-threads";
import { hearSilentInTurns } from "./watch-in-turns";

const DRAIN_MS = 10_000;

function httpServer({ trustedProxies }: Config, listener: RequestListener): Server {
  const trust = proxyAddress.compile(trustedProxies);
  // Idle connections outlive a proxy's usual 60 s, so that the proxy is the one to close them.
  return createServer({ keepAliveTimeout: 75_000 }, (request, response) => {
    const address =
      (trustedProxies.length > 0 ? proxyAddress(request, trust) : request.socket.remoteAddress) ?? "unknown";
    request.headers[CLIENT_ADDRESS_HEADER] = address;
    request.rawHeaders.push(CLIENT_ADDRESS_HEADER, address);
    listener(request, response);
  });
}

async function drain(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await closed;
  clearInterval(sweep);
  clearTimeout(deadline);
}

/** Migrates, listens and starts the background work. The returned function drains and stops it all. */
export async function startServer(config: Config, options: PagesOptions = {}): Promise<() => Promise<void>> {
  const database = await openDatabase(config);
  shareNotices();
  const threads = new SideThreads(join(packageFolder(), "dist", "thread.js"), preparedConfig());
  const server = httpServer(config, options.dev ? directListener(observe, options) : frontListener(threads));
  hearSilentInTurns(server);
  await once(server.listen({ port: config.port, host: config.host, backlog: 4096 }), "listening").catch(
    (error: NodeJS.ErrnoException) => {
      const cause = error.code === "EADDRINUSE" ? "the port is in use. Set PORT to another" : error.message;
      throw new StartupError(`Cannot listen on ${config.host}:${config.port}: ${cause}.`);
    },
  );
  database.listen();
  const background = [
    runDeliveryWorker(),
    runStepWorker(),
    repeat("expiry", 1000, () => expireOverdue()),
    repeat("parked completions", 1000, eraseLapsedParked),
    repeat("revocations", 5000, finishRevocations),
    repeat("tally", 5000, tallyEveryWorkspace),
    repeat("retention", 600_000, applyRetention),
    repeat("audit checkpoints", 5000, signEveryWorkspace),
    repeat("erasure", 60_000, eraseOldShownArgs),
  ];
  return async () => {
    beginShutdown();
    await Promise.all([drain(server).then(() => threads.close()), ...background]);
    await Promise.all([outbound().close(), database.close()]);
  };
}
