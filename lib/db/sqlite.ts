import Sqlite from "libsql";
import pLimit from "p-limit";
import { PrismaClient } from "@/generated/sqlite/client/client";
import type { Database } from "./client";
import { PinnedSqliteAdapter } from "./sqlite-adapter";
import { migrateSqlite, sqliteFile, touch } from "./sqlite-file";

function connect(path: string, pragmas: string[]): Sqlite.Database {
  const connection = new Sqlite(path);
  for (const pragma of ["busy_timeout = 5000", ...pragmas]) connection.exec(`PRAGMA ${pragma}`);
  return connection;
}

const DURABLE = ["synchronous = FULL", "secure_delete = FAST"];

/** Makes the file if need be, and migrates it. */
export async function prepareSqlite(dataDir: string): Promise<void> {
  // Foreign keys stay off while migrating: SQLite alters a table by dropping and remaking it.
  const connection = connect(touch(sqliteFile(dataDir)), [
    "journal_mode = WAL",
    ...DURABLE,
    "foreign_keys = OFF",
  ]);
  await migrateSqlite(connection).finally(() => connection.close());
}

export function openSqlite(dataDir: string): Database {
  const path = sqliteFile(dataDir);
  const writing = connect(path, [
    ...DURABLE,
    // A hold touches scattered index pages. More of them stay cached, and each is checkpointed less often.
    "cache_size = -16000",
    "wal_autocheckpoint = 4000",
    "foreign_keys = ON",
    "busy_timeout = 0",
  ]);
  const toWrite = new PinnedSqliteAdapter(writing);
  const toRead = new PinnedSqliteAdapter(connect(path, ["query_only = ON"]));
  const writer = new PrismaClient({ adapter: toWrite });
  const reader = new PrismaClient({ adapter: toRead });
  return {
    dialect: "sqlite",
    reader,
    writer,
    queue: pLimit(1),
    run: async (db, sql, ...values) => {
      // Prisma rolls back a transaction that takes too long. What is left of it must not commit by itself.
      if (db !== reader && !writing.inTransaction)
        throw new Sqlite.SqliteError("The transaction is over", "");
      return (db === reader ? toRead : toWrite).run(sql, values).rows[0]?.[0] as string | undefined;
    },
    // BEGIN IMMEDIATE has already locked the whole file.
    lock: async () => new Date(),
    now: () => new Date(),
    broadcast: async () => {},
    listen: () => {},
    close: async () => {
      await reader.$disconnect();
      await writer.$disconnect();
    },
  };
}
