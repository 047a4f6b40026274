import { randomUUID } from "node:crypto";
import { seal, unseal } from "@/lib/base/crypto/seal";
import { setConfig, type Config } from "@/lib/base/runtime/config";
import { openLog, openPlainLog } from "@/lib/base/runtime/open-log";
import { StartupError } from "@/lib/base/runtime/startup-error";
import { db, setDatabase, type Database } from "./client";
import { write } from "./write";

async function checkSecret(): Promise<void> {
  const { secretCheck } =
    (await db().instance.findUnique({ where: { id: 1 } })) ??
    (await write(({ db }) => {
      const create = { id: 1, secretCheck: seal(randomUUID(), "instance") };
      return db.instance.upsert({ where: { id: 1 }, create, update: { id: 1 } });
    }));
  try {
    unseal(secretCheck, "instance");
  } catch {
    throw new StartupError(
      'This database was made with another secret. Set HOLDPOINT_SECRET to that secret, or put its "secret" file back in the data folder.',
    );
  }
}

/** Readies this thread for work on a database that is migrated: its configuration, its log and its connections. */
export async function joinDatabase(config: Config): Promise<Database> {
  setConfig(config);
  if (config.plainLog) openPlainLog();
  else openLog(config.logLevel);
  const database = config.databaseUrl
    ? (await import("./postgresql")).openPostgresql(config.databaseUrl)
    : (await import("./sqlite")).openSqlite(config.dataDir);
  setDatabase(database);
  return database;
}

/** Readies this process for work: migrates the database, joins it and checks the secret. */
export async function openDatabase(config: Config): Promise<Database> {
  if (config.databaseUrl) await (await import("./postgresql")).preparePostgresql(config.databaseUrl);
  else await (await import("./sqlite")).prepareSqlite(config.dataDir);
  const database = await joinDatabase(config);
  await checkSecret().catch(async (error: unknown) => {
    await database.close();
    throw error;
  });
  return database;
}
