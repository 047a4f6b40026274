import { closeSync, existsSync, openSync, renameSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { StartupError } from "@/lib/base/runtime/startup-error";
import { DATABASE_FILE } from "@/lib/base/runtime/stored-secret";
import { migrate } from "./migrate";

export function sqliteFile(dataDir: string): string {
  return join(dataDir, DATABASE_FILE);
}

/** Makes the file if need be, for its owner's eyes only. */
export function touch(path: string): string {
  closeSync(openSync(path, "a", 0o600));
  return path;
}

export function column<T>(connection: Sqlite.Database, sql: string): T[] {
  return (connection.prepare(sql).raw().all() as [T][]).map(([value]) => value);
}

export function migrateSqlite(connection: Sqlite.Database, count?: number): Promise<void> {
  const run = (sql: string): unknown => connection.exec(sql);
  return migrate(
    "sqlite",
    { begin: () => run("BEGIN IMMEDIATE"), run, names: (sql) => column(connection, sql) },
    count,
  );
}

/** Copies a Holdpoint database as it stands at one moment, while others may be writing to it. */
export function snapshot(source: string, target: string): void {
  if (!existsSync(source)) throw new StartupError(`There is no database at ${source}.`);
  const connection = new Sqlite(source);
  try {
    connection.exec("PRAGMA busy_timeout = 5000");
    if (column(connection, "SELECT name FROM sqlite_master WHERE name = '_migrations'").length === 0)
      throw new Error("it is not a Holdpoint database");
    connection.exec(`VACUUM INTO '${touch(target).replaceAll("'", "''")}'`);
  } catch (error) {
    throw new StartupError(`Cannot copy ${source}: ${(error as Error).message}.`);
  } finally {
    connection.close();
  }
}

/** Read without migrating. A database whose first start was cut short has none. */
export function readSecretCheck(path: string): string | undefined {
  const connection = new Sqlite(path);
  try {
    return column<string>(connection, 'SELECT "secretCheck" FROM "Instance"')[0];
  } finally {
    connection.close();
  }
}

/** Leaving WAL mode folds the log into the file, and SQLite allows it only to the sole connection. */
export function requireUnused(path: string): void {
  if (!existsSync(path)) return;
  const connection = new Sqlite(path);
  try {
    connection.exec("PRAGMA journal_mode = DELETE");
  } catch (error) {
    // Any other error means a damaged file, which is a reason to restore and no bar to it.
    if ((error as { code?: string }).code === "SQLITE_BUSY")
      throw new StartupError(`${path} is in use. Stop the server first.`);
  } finally {
    connection.close();
  }
}

/** Gives the database a name that no server opens, and returns it. */
export function setAside(path: string, label: string): string | null {
  const kept = path.replace(/\.db$/, `-${label}-${new Date().toISOString().replace(/[-:.]/g, "")}.db`);
  for (const suffix of ["", "-wal", "-shm"].filter((suffix) => existsSync(path + suffix)))
    renameSync(path + suffix, kept + suffix);
  return existsSync(kept) ? kept : null;
}
