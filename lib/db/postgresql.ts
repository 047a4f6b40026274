import { PrismaPg } from "@prisma/adapter-pg";
import pLimit from "p-limit";
import { PrismaClient } from "@/generated/postgresql/client/client";
import { log } from "@/lib/base/runtime/log";
import type { Database } from "./client";
import { clientOptions, migratePostgresql, withClient } from "./postgresql-client";
import { broadcast, listenForNotices } from "./postgresql-notices";

const WRITERS = 6;
const READERS = 6;
/** An instance that freezes or vanishes inside a transaction keeps a workspace locked no longer than this. */
const ABANDONED_MS = 30_000;

export async function openPostgresql(url: string): Promise<Database> {
  const options = clientOptions(url);
  await withClient(url, migratePostgresql);

  const lost = (error: Error): void => log().warn({ cause: error.message }, "lost a database connection");
  const connect = (max: number): Database["reader"] => {
    const pool = {
      ...options,
      max,
      statement_timeout: 25_000,
      query_timeout: 30_000,
      idle_in_transaction_session_timeout: ABANDONED_MS,
    };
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
    run: async (db, sql, ...values) =>
      (await db.$queryRawUnsafe<{ result?: string }[]>(sql, ...values))[0]?.result,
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
