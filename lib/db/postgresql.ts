import { PrismaPg } from "@prisma/adapter-pg";
import pLimit from "p-limit";
import pg from "pg";
import { PrismaClient } from "@/generated/postgresql/client/client";
import { log } from "@/lib/runtime/log";
import { StartupError } from "@/lib/runtime/startup-error";
import type { Database } from "./client";
import { migrate } from "./migrate";
import { broadcast, listenForNotices } from "./postgresql-notices";

const WRITERS = 6;
const READERS = 6;
const MIGRATION_LOCK = 4653;

async function migrateAt(options: pg.ClientConfig): Promise<void> {
  const client = new pg.Client(options);
  await client.connect().catch((error: NodeJS.ErrnoException) => {
    throw new StartupError(
      `Cannot connect to the PostgreSQL server in DATABASE_URL: ${error.message || error.code}`,
    );
  });
  try {
    await migrate("postgresql", {
      begin: `BEGIN; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`,
      run: (sql) => client.query(sql),
      names: async (sql) => (await client.query<{ name: string }>(sql)).rows.map((row) => row.name),
    });
  } finally {
    await client.end();
  }
}

export async function openPostgresql(connectionString: string): Promise<Database> {
  const options = { connectionString, connectionTimeoutMillis: 5000, keepAlive: true };
  await migrateAt(options);

  const lost = (error: Error): void => log().warn({ cause: error.message }, "lost a database connection");
  const connect = (max: number): Database["reader"] => {
    const pool = { ...options, max, query_timeout: 30_000 };
    const adapter = new PrismaPg(pool, { onPoolError: lost, onConnectionError: lost });
    return new PrismaClient({ adapter }) as unknown as Database["reader"];
  };
  const reader = connect(READERS);
  const writer = connect(WRITERS);
  let stopListening: (() => Promise<void>) | undefined;
  let skewMs = 0;

  return {
    dialect: "postgresql",
    reader,
    writer,
    queue: pLimit(WRITERS),
    lock: async (db, workspaceId) => {
      // The clock is read by the outer query, so after any wait for the lock.
      const [row] = await db.$queryRaw<{ ms: number }[]>`
        SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::float8 AS ms
        FROM (SELECT 1 FROM "Workspace" WHERE "id" = ${workspaceId} FOR NO KEY UPDATE) AS locked`;
      if (row) skewMs = row.ms - Date.now();
      return new Date(row?.ms ?? Date.now());
    },
    now: () => new Date(Date.now() + skewMs),
    broadcast,
    listen: () => {
      stopListening ??= listenForNotices(options);
    },
    close: async () => {
      await Promise.all([stopListening?.(), reader.$disconnect(), writer.$disconnect()]);
    },
  };
}
