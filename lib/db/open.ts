import { randomUUID } from "node:crypto";
import { seal, unseal } from "@/lib/base/crypto/seal";
import { setConfig, type Config } from "@/lib/base/runtime/config";
import { openLog } from "@/lib/base/runtime/open-log";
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

/** Readies this process for work: its configuration, its log and a migrated database. */
export async function openDatabase(config: Config): Promise<Database> {
  setConfig(config);
  openLog(config.logLevel);
  const database = config.databaseUrl
    ? await (await import("./postgresql")).openPostgresql(config.databaseUrl)
    : await (await import("./sqlite")).openSqlite(config.dataDir);
  setDatabase(database);
  await checkSecret().catch(async (error: unknown) => {
    await database.close();
    throw error;
  });
  return database;
}
