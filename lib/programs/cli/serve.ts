import { setFlagsFromString } from "node:v8";
import { readConfig } from "@/lib/base/runtime/read-config";
import { readPostgresqlUrl } from "@/lib/db/postgresql-url";
import { needsSetup } from "@/lib/features/access/account";
import { setupToken } from "@/lib/features/workspaces/first-setup";
import type { PagesOptions } from "@/lib/programs/server/pages";
import { startServer } from "@/lib/programs/server/start";

/** Stops on SIGINT or SIGTERM. `npm start` passes Ctrl-C on, so the same signal can arrive twice. */
export function stopOnSignal(stop: () => Promise<void>): void {
  let stopping: Promise<void> | undefined;
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.on(signal, () => (stopping ??= stop().then(() => process.exit(0))));
  }
}

export async function serve(options?: PagesOptions): Promise<void> {
  // On a large machine V8 lets the heap reach four times what is live before it collects.
  setFlagsFromString("--heap-growing-percent=50");
  const config = readConfig(process.env);
  stopOnSignal(await startServer(config, options));
  const lines = [
    `Holdpoint is listening at ${config.url}`,
    `Data: ${config.databaseUrl ? "PostgreSQL" : config.dataDir}`,
  ];
  if (config.databaseUrl && readPostgresqlUrl(config.databaseUrl).isUnverified)
    lines.push(
      "Warning: sslmode=require does not check the database's certificate. sslmode=verify-full does.",
    );
  if (await needsSetup()) {
    lines.push(
      "",
      "Create the first admin with this one-time link:",
      `  ${config.url}/setup#${await setupToken()}`,
    );
  }
  console.log(lines.join("\n"));
}
