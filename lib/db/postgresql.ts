import { isMainThread } from "node:worker_threads";
import { PrismaPg } from "@prisma/adapter-pg";
import pLimit from "p-limit";
import { PrismaClient } from "@/generated/postgresql/client/client";
import { log } from "@/lib/base/runtime/log";
import { sharedIntegers } from "@/lib/base/runtime/shared";
import type { Database } from "./client";
import { clientOptions, migratePostgresql, withClient } from "./postgresql-client";
import { broadcast, listenForNotices } from "./postgresql-notices";

const WRITERS = isMainThread ? 6 : 3;
const READERS = 3;
/** An instance that freezes or vanishes inside a transaction keeps a workspace locked no longer than this. */
const ABANDONED_MS = 30_000;

/** How far the database's clock is ahead of ours, as any thread last saw it. */
const skewMs = sharedIntegers("clock skew", 1);

export function preparePostgresql(url: string): Promise<void> {
  return withClient(url, migratePostgresql);
}

export function openPostgresql(url: string): Database {
  const options = clientOptions(url);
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
      if (row) Atomics.store(skewMs, 0, BigInt(row.ms - Date.now()));
      return new Date(row?.ms ?? Date.now());
    },
    now: () => new Date(Date.now() + Number(Atomics.load(skewMs, 0))),
    broadcast,
    listen: () => {
      stopListening ??= listenForNotices(options);
    },
    close: async () => {
      await Promise.all([stopListening?.(), reader.$disconnect(), writer.$disconnect()]);
    },
  };
}
