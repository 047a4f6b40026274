// `npx tsx e2e/releases/store.ts VERSION [CHECKOUT]` stores a built checkout, by default this one, as a release.
// It adds the parts that the version's folder lacks, and never changes a stored one.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Api } from "../support/api";
import { ROOT } from "../support/cli";
import { startServer } from "../support/server";
import { readHelp } from "./interfaces/help";
import { hashMigrations } from "./interfaces/migrations";
import { recordReplies } from "./interfaces/record-replies";
import { storeDatabase } from "./store-database";
import { storedFile } from "./stored";

const [version = "", checkout = ROOT] = process.argv.slice(2);
if (!/^\d+\.\d+\.\d+/.test(version)) {
  console.error("Usage: npx tsx e2e/releases/store.ts VERSION [CHECKOUT]");
  process.exit(1);
}
const cli = resolve(checkout, "dist/cli.js");
const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

async function readOpenApi() {
  const server = await startServer({ cli });
  const { servers, ...document } = await new Api(server.url).get("/api/openapi.json").finally(server.stop);
  return document;
}

const parts = {
  "client.js": () => readFileSync(join(checkout, "dist/client.js")),
  "client.d.ts": () => readFileSync(join(checkout, "dist/client.d.ts")),
  "openapi.json": async () => `${JSON.stringify(await readOpenApi())}\n`,
  "replies.json": async () => `${JSON.stringify(await recordReplies(cli))}\n`,
  "help.json": async () => json(await readHelp(cli)),
  "migrations.json": () => json(hashMigrations(checkout)),
};

const folder = storedFile(version, "");
const lacks = (name: string) => !existsSync(join(folder, name));
mkdirSync(folder, { recursive: true });
for (const [name, read] of Object.entries(parts))
  if (lacks(name)) writeFileSync(join(folder, name), await read());
for (const database of ["sqlite", "postgresql"] as const)
  if (lacks(`${database}.json`)) await storeDatabase(database, cli, folder);
