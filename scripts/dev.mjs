// `npm run dev`: Next reloads pages and components, and this restarts the server when its own code changes.
// It keeps to .dev/, .next/dev/ and generated/, so the production build stays as it is.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { ensureInstalled } from "./prepare.mjs";

process.chdir(join(import.meta.dirname, ".."));
ensureInstalled();

// These need packages that a fresh clone has only now.
const { context } = await import("esbuild");
const { generate, routeTable, serviceWorker } = await import("./generate.mjs");

const SERVER = ".dev/server.js";
// Unfinished code must not open, or migrate, a database that is in use.
const { DATABASE_URL, HOLDPOINT_SECRET, HOLDPOINT_URL, ...inherited } = process.env;
const env = { HOLDPOINT_LOG_LEVEL: "warn", ...inherited, HOLDPOINT_DATA_DIR: resolve(".dev/data") };

let server;

/** Without draining, which would wait for the browser's hot-reload socket. Every commit survives a kill. */
async function stopServer() {
  if (server?.kill("SIGKILL")) await once(server, "exit");
}

async function restartServer({ errors }) {
  if (errors.length > 0) return console.error("The server was not restarted. Mend the error and save.");
  if (server) console.log("\nServer code changed. Restarting…");
  await stopServer();
  server = spawn(process.execPath, ["--enable-source-maps", SERVER], { env, stdio: "inherit" });
  server.on(
    "exit",
    (code) => code && console.error("The server stopped. It starts again at the next change."),
  );
}

/** Makes the table of routes afresh for each build, and watches app/ for routes that come and go. */
function loadRoutes() {
  const folders = readdirSync("app", { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  const watchDirs = [resolve("app"), ...folders.map(({ parentPath, name }) => resolve(parentPath, name))];
  return { contents: routeTable(), loader: "ts", watchDirs };
}

function loadServiceWorker() {
  const { contents, sources } = serviceWorker();
  return { contents, loader: "ts", watchFiles: sources.map((path) => resolve(path)) };
}

generate();
const bundler = await context({
  entryPoints: ["lib/programs/cli/dev.ts"],
  outfile: SERVER,
  bundle: true,
  packages: "external",
  sourcemap: true,
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "warning",
  plugins: [
    {
      name: "serve",
      setup(build) {
        build.onLoad({ filter: /generated[\\/]routes\.ts$/ }, loadRoutes);
        build.onLoad({ filter: /generated[\\/]service-worker\.ts$/ }, loadServiceWorker);
        build.onEnd(restartServer);
      },
    },
  ],
});
await bundler.watch();

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
  process.on(signal, () => stopServer().then(() => process.exit(0)));
