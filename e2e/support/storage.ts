import { randomBytes } from "node:crypto";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import Sqlite from "libsql";
import { queryPostgres, startCluster } from "./postgres";

export type Database = "sqlite" | "postgresql";
export type Env = Record<string, string>;

/** An empty database and the variables that point Holdpoint at it. */
export async function createStorage(database: Database, clusterUrl = process.env.TEST_DATABASE_URL) {
  const dataDir = await mkdtemp(join(tmpdir(), "holdpoint-data-"));
  const removeFolder = () => rm(dataDir, { recursive: true, force: true });
  if (database === "sqlite")
    return { dataDir, env: { HOLDPOINT_DATA_DIR: dataDir } as Env, remove: removeFolder };

  const cluster = clusterUrl ? { url: clusterUrl, remove: async () => {} } : await startCluster();
  const name = `holdpoint_test_${randomBytes(6).toString("hex")}`;
  await queryPostgres(cluster.url, `CREATE DATABASE ${name}`);
  const url = new URL(cluster.url);
  url.pathname = name;
  const env: Env = {
    HOLDPOINT_DATA_DIR: dataDir,
    DATABASE_URL: url.href,
    HOLDPOINT_SECRET: randomBytes(32).toString("hex"),
  };
  async function remove() {
    await queryPostgres(cluster.url, `DROP DATABASE ${name} WITH (FORCE)`);
    await cluster.remove();
    await removeFolder();
  }
  return { dataDir, env, remove };
}

async function dataFiles(env: Env) {
  const folder = env.HOLDPOINT_DATA_DIR as string;
  const entries = await readdir(folder, { withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => join(folder, entry.name));
}

export const sqlTime = (env: Env, time: Date) =>
  env.DATABASE_URL ? `'${time.toISOString()}'` : time.getTime();

/** Runs one statement behind the server's back. */
export async function sql(env: Env, statement: string, file = "holdpoint.db") {
  if (env.DATABASE_URL) return queryPostgres(env.DATABASE_URL, statement);
  const db = new Sqlite(resolve(env.HOLDPOINT_DATA_DIR as string, file));
  try {
    db.exec("PRAGMA busy_timeout = 5000");
    if (/^select/i.test(statement)) return db.prepare(statement).all();
    db.exec(statement);
    return [];
  } finally {
    db.close();
  }
}

/** Everything at rest, as one text to search: the data folder's bytes and every PostgreSQL row. */
export async function storedText(env: Env) {
  const parts = await Promise.all((await dataFiles(env)).map((path) => readFile(path, "latin1")));
  if (env.DATABASE_URL) {
    for (const { tablename } of await sql(
      env,
      "SELECT tablename FROM pg_tables WHERE schemaname = 'public'",
    )) {
      const rows = await sql(env, `SELECT * FROM "${tablename}"`);
      const values = rows.flatMap((row) => Object.values(row));
      parts.push(
        ...values.map((value) => (Buffer.isBuffer(value) ? value.toString("latin1") : JSON.stringify(value))),
      );
    }
  }
  return parts.join("\n");
}
