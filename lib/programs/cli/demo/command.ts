import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readConfig } from "@/lib/base/runtime/read-config";
import { startServer } from "@/lib/programs/server/start";
import { stopOnSignal } from "../serve";
import { runDemoAgents } from "./agent";
import { fillDatabase } from "./fill-database";
import { ADMIN_EMAIL } from "./workspace";

export async function demo(): Promise<void> {
  const dataDir = mkdtempSync(join(tmpdir(), "holdpoint-demo-"));
  process.on("exit", () => rmSync(dataDir, { recursive: true, force: true }));
  let stop = async (): Promise<void> => {};
  stopOnSignal(() => stop());
  // Only where to listen is taken from the environment, so that the demo cannot touch real data.
  const config = readConfig({ HOST: process.env.HOST, PORT: process.env.PORT, HOLDPOINT_DATA_DIR: dataDir });

  console.log("Making a week of sample history…");
  const password = randomBytes(8).toString("hex");
  const { keys } = await fillDatabase(config, password);
  stop = await startServer({ ...config, plainLog: true });

  console.log(`
The demo is listening at ${config.url}
  Email:    ${ADMIN_EMAIL}
  Password: ${password}

Sign in and decide the held calls. The agents, reviewers and history are samples, and no tool really runs.
Ctrl-C stops the demo and deletes its data.
`);
  await runDemoAgents(config.url, keys);
}
