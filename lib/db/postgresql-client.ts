import pg from "pg";
import { StartupError } from "@/lib/base/runtime/startup-error";
import { migrate } from "./migrate";

const MIGRATION_LOCK = 4653;

export function clientOptions(connectionString: string): pg.ClientConfig {
  return { connectionString, connectionTimeoutMillis: 5000, keepAlive: true };
}

/** One connection outside the pools. Closing it rolls back whatever `work` left open. */
export async function withClient<T>(url: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
  // A lost connection also fails the query under way, which is where it is reported.
  const client = new pg.Client(clientOptions(url)).on("error", () => {});
  await client.connect().catch((error: NodeJS.ErrnoException) => {
    throw new StartupError(
      `Cannot connect to the PostgreSQL server in DATABASE_URL: ${error.message || error.code}`,
    );
  });
  try {
    return await work(client);
  } finally {
    await client.end();
  }
}

export async function names(client: pg.Client, sql: string): Promise<string[]> {
  return (await client.query<{ name: string }>(sql)).rows.map((row) => row.name);
}

export function migratePostgresql(client: pg.Client): Promise<void> {
  return migrate("postgresql", {
    begin: `BEGIN; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`,
    run: (sql) => client.query(sql),
    names: (sql) => names(client, sql),
  });
}
