import { setTimeout as sleep } from "node:timers/promises";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import type Sqlite from "libsql";
import AsyncSqlite from "libsql/promise";
import { LRUCache } from "lru-cache";

type Client = ReturnType<PrismaLibSql["createClient"]>;
type Shape = { columns: string[]; columnTypes: string[] };
type Prepared = Shape & { statement: Sqlite.Statement<unknown[]> };
type Result = Shape & { rows: unknown[][]; rowsAffected?: number };

const LOCK_WAIT_MS = 5000;

/**
 * SQLite's own wait for the write lock would sleep on the event loop, so the connection has none. Trying every
 * millisecond also finds the short gaps between a busy thread's transactions.
 */
async function begin(connection: Sqlite.Database): Promise<void> {
  const deadline = performance.now() + LOCK_WAIT_MS;
  for (;;) {
    try {
      return void connection.exec("BEGIN IMMEDIATE");
    } catch (error) {
      const isBusy = (error as { code?: string }).code?.startsWith("SQLITE_BUSY");
      if (!isBusy || performance.now() > deadline) throw error;
    }
    await sleep(1);
  }
}

/** libsql's two classes wrap the same handle, and this one's `exec` waits for the disk on a thread of its own. */
function commitOffTheLoop(connection: Sqlite.Database): Promise<void> {
  return AsyncSqlite.prototype.exec.call(connection, "COMMIT");
}

/**
 * Prisma's libSQL adapter, on one connection. The stock client opens a new connection for each transaction,
 * which loses the pragmas and leaves files open until garbage collection.
 */
export class PinnedSqliteAdapter extends PrismaLibSql {
  readonly #connection: Sqlite.Database;
  readonly #statements = new LRUCache<string, Prepared>({ max: 500 });

  constructor(connection: Sqlite.Database) {
    super({ url: "file:pinned" }, { timestampFormat: "unixepoch-ms" });
    this.#connection = connection;
  }

  override createClient(): Client {
    const connection = this.#connection;
    const execute = async ({ sql, args }: { sql: string; args: unknown[] }): Promise<unknown> =>
      this.run(sql, args);
    const rollback = async (): Promise<void> => {
      if (connection.inTransaction) connection.exec("ROLLBACK");
    };
    const commit = async (): Promise<void> => {
      try {
        await commitOffTheLoop(connection);
      } finally {
        await rollback();
      }
    };
    const transaction = async (): Promise<unknown> => {
      await begin(connection);
      return { execute, commit, rollback };
    };
    return { execute, transaction, close: () => connection.close() } as unknown as Client;
  }

  #prepare(sql: string): Prepared {
    // PostgreSQL's LIKE takes a backslash as its escape. SQLite's must be told to, and Prisma cannot.
    const withEscape = sql.replaceAll("LIKE ('%' || ? || '%')", "$& ESCAPE '\\'");
    // Nor can Prisma write GLOB, which `containing` needs. `endsWith` stands for it, and so minds case as on PostgreSQL.
    const withGlob = withEscape.replaceAll("LIKE ('%' || ?)", "GLOB ('*' || ?)");
    const statement = this.#connection.prepare<unknown[]>(withGlob).safeIntegers(true);
    const columns = statement.columns();
    if (columns.length > 0) statement.raw(true);
    const prepared = {
      statement,
      columns: columns.map((column) => column.name),
      columnTypes: columns.map((column) => column.type ?? ""),
    };
    this.#statements.set(sql, prepared);
    return prepared;
  }

  run(sql: string, args: unknown[]): Result {
    const { statement, columns, columnTypes } = this.#statements.get(sql) ?? this.#prepare(sql);
    const values = args.map((value) => (typeof value === "boolean" ? Number(value) : value));
    try {
      if (columns.length > 0) return { columns, columnTypes, rows: statement.all(values) as unknown[][] };
      return { columns, columnTypes, rows: [], rowsAffected: statement.run(values).changes };
    } catch (error) {
      this.#statements.delete(sql);
      throw error;
    }
  }
}
