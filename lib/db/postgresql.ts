import { isMainThread } from "node:worker_threads";
import { PrismaPg } from "@prisma/adapter-pg";
import pLimit from "p-limit";
import type { PoolConfig } from "pg";
import { PrismaClient } from "@/generated/postgresql/client/client";
import type { Config } from "@/lib/base/runtime/config";
import { log } from "@/lib/base/runtime/log";
import { sharedIntegers } from "@/lib/base/runtime/shared";
import type { Database } from "./client";
import { clientOptions, connectOnce, migratePostgresql, withClient } from "./postgresql-client";
import { broadcast, listenForNotices, noticeChannel } from "./postgresql-notices";
import { applySettings } from "./postgresql-session";
import { readPostgresqlUrl } from "./postgresql-url";

const WRITERS = isMainThread ? 6 : 3;
const READERS = 3;

/** How far the database's clock is ahead of ours, as any thread last saw it. */
const skewMs = sharedIntegers("clock skew", 1);

/** Migrates the database, and gives the schema that has its tables. */
export async function preparePostgresql(url: string, directUrl: string | null): Promise<string> {
  // The listener retries in silence, so a wrong address is reported here.
  if (directUrl) await (await connectOnce(directUrl, "HOLDPOINT_DIRECT_DATABASE_URL")).end();
  return withClient(url, (client, schema) => migratePostgresql(client, schema).then(() => schema));
}

export function openPostgresql(url: string, { databaseSchema: schema, directDatabaseUrl }: Config): Database {
  if (schema === null) throw new Error("The database's schema is not known before it is prepared");
  const { timeoutsMs } = readPostgresqlUrl(url);
  const channel = noticeChannel(schema);
  const lost = (error: Error): void => log().warn({ cause: error.message }, "lost a database connection");
  const connect = (max: number): Database["reader"] => {
    const pool: PoolConfig = {
      ...clientOptions(url),
      max,
      query_timeout: 30_000,
      onConnect: (client) => applySettings(client, schema, timeoutsMs),
    };
    const adapter = new PrismaPg(pool, { schema, onPoolError: lost, onConnectionError: lost });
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
    broadcast: (db, changes) => broadcast(db, channel, changes),
    listen: () => {
      stopListening ??= listenForNotices(channel, url, directDatabaseUrl);
    },
    close: async () => {
      await Promise.all([stopListening?.(), reader.$disconnect(), writer.$disconnect()]);
    },
  };
}
