import pg from "pg";
import { explainConnection, explainPostgresql } from "./explain-failure";
import { isDatabaseFailure } from "./failure";
import { migrate } from "./migrate";
import { chooseSchema, ensureSchema, localSearchPath } from "./postgresql-schema";
import { readPostgresqlUrl } from "./postgresql-url";

const MIGRATION_LOCK = 4653;
/** In the first migration, which is released and cannot be edited. Only the database's owner may run it. */
const CREATE_PUBLIC = 'CREATE SCHEMA IF NOT EXISTS "public";';

export function clientOptions(url: string): pg.ClientConfig {
  const { connectionString } = readPostgresqlUrl(url);
  return { connectionString, connectionTimeoutMillis: 5000, keepAlive: true };
}

/** One connection outside the pools. `variable` is where the operator gave the URL. */
export async function connectOnce(url: string, variable = "DATABASE_URL"): Promise<pg.Client> {
  const options = clientOptions(url);
  let client: pg.Client | undefined;
  try {
    // A lost connection also fails the query under way, which is where it is reported.
    client = new pg.Client(options).on("error", () => {});
    await client.connect();
    return client;
  } catch (error) {
    void client?.end();
    throw explainConnection(variable, url, error);
  }
}

/** Closing the connection rolls back whatever `work` left open. */
export async function withClient<T>(
  url: string,
  work: (client: pg.Client, schema: string) => Promise<T>,
): Promise<T> {
  const client = await connectOnce(url);
  try {
    return await work(client, await chooseSchema(client, readPostgresqlUrl(url).schema));
  } catch (error) {
    const isForeseen = error instanceof pg.DatabaseError || isDatabaseFailure(error);
    throw isForeseen ? explainPostgresql(error) : error;
  } finally {
    await client.end();
  }
}

export async function names(client: pg.Client, sql: string): Promise<string[]> {
  return (await client.query<{ name: string }>(sql)).rows.map((row) => row.name);
}

/** Its lock lasts for the transaction and not the session, so it works through a pooler. */
export function migratePostgresql(client: pg.Client, schema: string): Promise<void> {
  return migrate("postgresql", {
    begin: async () => {
      await client.query(`BEGIN; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
      await ensureSchema(client, schema);
      await client.query(localSearchPath(schema));
    },
    run: (sql) => client.query(sql.replace(CREATE_PUBLIC, "")),
    names: (sql) => names(client, sql),
  });
}
