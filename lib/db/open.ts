import { setConfig, type Config } from "@/lib/base/runtime/config";
import { openLog, openPlainLog } from "@/lib/base/runtime/open-log";
import { StartupError } from "@/lib/base/runtime/startup-error";
import { db, setDatabase, type Database } from "./client";
import { explainPostgresql, explainSqlite } from "./explain-failure";
import { CommitFailed, isDatabaseFailure } from "./failure";
import { newSecretCheck, secretMatches } from "./secret-check";
import { write } from "./write";

async function checkSecret(): Promise<void> {
  const { secretCheck } =
    (await db().instance.findUnique({ where: { id: 1 } })) ??
    (await write(({ db }) => {
      const create = { id: 1, secretCheck: newSecretCheck() };
      return db.instance.upsert({ where: { id: 1 }, create, update: { id: 1 } });
    }));
  if (!secretMatches(secretCheck)) {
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
    ? (await import("./postgresql")).openPostgresql(config.databaseUrl, config)
    : (await import("./sqlite")).openSqlite(config.dataDir);
  setDatabase(database);
  return database;
}

async function prepare(config: Config): Promise<Config> {
  const { databaseUrl, directDatabaseUrl, dataDir } = config;
  if (databaseUrl) {
    const { preparePostgresql } = await import("./postgresql");
    return { ...config, databaseSchema: await preparePostgresql(databaseUrl, directDatabaseUrl) };
  }
  await (await import("./sqlite")).prepareSqlite(dataDir).catch((error: unknown) => {
    throw error instanceof StartupError ? error : explainSqlite(dataDir, error);
  });
  return config;
}

/**
 * Readies this process for work: migrates the database, joins it and checks the secret. Other threads must join with
 * `config()`, which now has the schema too.
 */
export async function openDatabase(config: Config): Promise<Database> {
  const prepared = await prepare(config);
  let database: Database | undefined;
  try {
    database = await joinDatabase(prepared);
    await checkSecret();
    return database;
  } catch (error) {
    await database?.close();
    if (!isDatabaseFailure(error)) throw error;
    const cause = error instanceof CommitFailed ? error.cause : error;
    throw config.databaseUrl ? explainPostgresql(cause) : explainSqlite(config.dataDir, cause);
  }
}
