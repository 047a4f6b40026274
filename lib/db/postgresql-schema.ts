import pg from "pg";
import { StartupError } from "@/lib/base/runtime/startup-error";

/** From the catalogue, which needs no rights: whether the role may read this table in the schema `n`. */
const has = (table: string): string =>
  `EXISTS (SELECT FROM pg_class WHERE relnamespace = n.oid AND relname = '${table}' AND has_table_privilege(oid, 'SELECT'))`;
const HAS_OUR_TABLES = `${has("_migrations")} AND ${has("Instance")}`;

async function firstSchema(
  client: pg.Client,
  test: string,
  ...values: string[]
): Promise<string | undefined> {
  const sql = `SELECT nspname::text AS name FROM pg_namespace AS n WHERE ${test} LIMIT 1`;
  return (await client.query<{ name: string }>(sql, values)).rows[0]?.name;
}

/** Tables come first, so that a schema made later for the role does not hide the data. */
async function onSearchPath(client: pg.Client): Promise<string> {
  const schema = await firstSchema(
    client,
    `nspname = ANY (current_schemas(false))
    ORDER BY ${HAS_OUR_TABLES} DESC, array_position(current_schemas(false), nspname)`,
  );
  if (schema) return schema;
  throw new StartupError(
    "The role in DATABASE_URL may use no schema: grant it USAGE and CREATE on one, and name that with ?schema=.",
  );
}

/** Version 0.1.0 ignored `?schema=`. Its upgrade must not start afresh beside its data. */
async function refuseReleasedData(client: pg.Client, named: string): Promise<void> {
  if (await firstSchema(client, `nspname = $1 AND ${HAS_OUR_TABLES}`, named)) return;
  if (!(await firstSchema(client, `nspname = 'public' AND ${HAS_OUR_TABLES} AND NOT ${has("ClauseSet")}`)))
    return;
  throw new StartupError(
    `An earlier Holdpoint kept its data in the schema "public", so remove schema=${named} from DATABASE_URL.`,
  );
}

/** The schema that has Holdpoint's tables, or is to get them. */
export async function chooseSchema(client: pg.Client, named: string | null): Promise<string> {
  if (named) await refuseReleasedData(client, named);
  const schema = named ?? (await onSearchPath(client));
  // Prisma does not escape the name, and PostgreSQL would cut a longer one.
  if (!schema.includes('"') && Buffer.byteLength(schema) <= 63) return schema;
  throw new StartupError("The schema's name must have at most 63 bytes and no double quote.");
}

/** Looks first, because even `CREATE SCHEMA IF NOT EXISTS` needs a right on the whole database. */
export async function ensureSchema(client: pg.Client, schema: string): Promise<void> {
  const name = pg.escapeIdentifier(schema);
  if (!(await firstSchema(client, "nspname = $1", schema))) await client.query(`CREATE SCHEMA ${name}`);
  // Without this right the search path skips the schema, and the error would be that none was selected.
  else if (!(await firstSchema(client, "nspname = $1 AND has_schema_privilege(oid, 'USAGE')", schema)))
    throw new StartupError(
      `The role in DATABASE_URL lacks a right: grant it USAGE and CREATE on the schema ${name}.`,
    );
}

/** For one transaction only, since a pooler may give the next one another session. */
export function localSearchPath(schema: string): string {
  return `SET LOCAL search_path TO ${pg.escapeIdentifier(schema)}`;
}
