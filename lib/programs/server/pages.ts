import { existsSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import { config } from "@/lib/base/runtime/config";
import { log } from "@/lib/base/runtime/log";
import { StartupError } from "@/lib/base/runtime/startup-error";
import { REQUEST_ID_HEADER } from "@/lib/http/reply";
import { packageFolder } from "./package-folder";
import { isForServiceWorker, sendServiceWorker } from "./service-worker";

type Handle = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

export interface PagesOptions {
  /** Compiles pages on demand and reloads them in the browser as their files change. All runs on one thread. */
  dev?: boolean;
}

async function startNext(dir: string, dev: boolean): Promise<Handle> {
  const { url, host, port } = config();
  const mode = dev ? "development" : "production";
  Object.assign(process.env, { NODE_ENV: mode, NEXTAUTH_URL: url, NEXT_TELEMETRY_DISABLED: "1" });
  const { default: next } = await import("next");
  const app = next({ dir, dev, hostname: host, port, quiet: !dev });
  await app.prepare();
  return app.getRequestHandler();
}

/** Serves the console and sign-in. Next loads at the first visit. */
export function pagesListener({
  dev = false,
}: PagesOptions): (request: IncomingMessage, response: ServerResponse, requestId: string) => void {
  const dir = packageFolder();
  let started: Promise<Handle> | undefined;
  return (request, response, requestId) => {
    response.setHeader(REQUEST_ID_HEADER, requestId);
    if (isForServiceWorker(request)) return sendServiceWorker(response);
    started ??=
      dev || existsSync(join(dir, ".next", "BUILD_ID"))
        ? startNext(dir, dev)
        : Promise.reject(new StartupError("The console is not built. Run `npm run build`."));
    started
      .then((handle) => handle(request, response))
      .catch((error: unknown) => {
        log().error({ err: error, request_id: requestId }, "could not serve a page");
        if (!response.headersSent) response.writeHead(500, { "Content-Type": "text/plain" });
        response.end("The console could not be served. The server's log has the cause.");
      });
  };
}
