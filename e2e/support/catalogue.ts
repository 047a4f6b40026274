import { sql, type Env } from "./storage";

const SQLITE_TABLES = "sqlite_master AS t";
const SQLITE_OURS = "t.type = 'table' AND t.name NOT LIKE 'sqlite%'";

const SQLITE = [
  `SELECT t.name || '.' || c.name || ' ' || c.type || iif(c."notnull", ' NOT NULL', '')
      || coalesce(' DEFAULT ' || c.dflt_value, '') || iif(c.pk, ' KEY ' || c.pk, '')
      || iif(c.pk AND t.sql LIKE '%AUTOINCREMENT%', ' AUTOINCREMENT', '') AS line
    FROM ${SQLITE_TABLES}, pragma_table_info(t.name) AS c WHERE ${SQLITE_OURS}`,
  `SELECT t.name || '.' || k."from" || ' REFERENCES ' || k."table" || '.' || k."to"
      || ' ON DELETE ' || k.on_delete || ' ON UPDATE ' || k.on_update AS line
    FROM ${SQLITE_TABLES}, pragma_foreign_key_list(t.name) AS k WHERE ${SQLITE_OURS}`,
  "SELECT sql AS line FROM sqlite_master WHERE type != 'table' AND sql IS NOT NULL",
];

const POSTGRESQL = [
  `SELECT relname || '.' || attname || ' ' || format_type(atttypid, atttypmod)
      || CASE WHEN attnotnull THEN ' NOT NULL' ELSE '' END
      || coalesce(' DEFAULT ' || pg_get_expr(adbin, adrelid), '') AS line
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
      LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
    WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND attnum > 0 AND NOT attisdropped`,
  // PostgreSQL 18 also lists each NOT NULL as a constraint, of type n.
  `SELECT conrelid::regclass || ' ' || conname || ' ' || pg_get_constraintdef(oid) AS line
    FROM pg_constraint WHERE connamespace = 'public'::regnamespace AND contype != 'n'`,
  "SELECT indexdef AS line FROM pg_indexes WHERE schemaname = 'public'",
];

/** A sorted line for each column, key and index. The order of columns is left out, since a migration can only append. */
export async function readCatalogue(env: Env): Promise<string[]> {
  const lines: string[] = [];
  for (const query of env.DATABASE_URL ? POSTGRESQL : SQLITE)
    lines.push(...(await sql(env, query)).map(({ line }) => line as string));
  return lines.filter((line) => !line.includes("_migrations")).sort();
}
