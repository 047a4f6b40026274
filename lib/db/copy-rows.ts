// Copies every table between the two databases. A migration of one name leaves the same tables and columns in both,
// so the SQLite file's own catalogue describes each side.
import Sqlite from "libsql";
import type pg from "pg";
import { StartupError } from "@/lib/base/runtime/startup-error";
import { requireKnown } from "./migrate";
import { migratePostgresql, names, withClient } from "./postgresql-client";
import { localSearchPath } from "./postgresql-schema";
import { column, migrateSqlite, touch } from "./sqlite-file";

const BATCH_CHARACTERS = 2 ** 21;
const FETCH_ROWS = 500;

type Row = Record<string, unknown>;

interface Table {
  name: string;
  columns: string[];
  /** Milliseconds in SQLite, timestamps without a zone in PostgreSQL. */
  times: string[];
  /** The column that counts up. Its counter is copied too, so that a deleted row's id is never given again. */
  counted?: string;
}

/** Each table comes after those that it refers to. */
function tablesOf(file: Sqlite.Database): Table[] {
  const tables = new Map<string, Table>();
  const where = (test: string): string[] =>
    column(file, `SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB '[A-Z]*' AND ${test}`);
  const counting = where("sql LIKE '%AUTOINCREMENT%'");
  const add = (name: string): void => {
    const columns = (test: string): string[] =>
      column(file, `SELECT name FROM pragma_table_info('${name}') WHERE ${test}`);
    column<string>(file, `SELECT "table" FROM pragma_foreign_key_list('${name}')`).forEach(add);
    const counted = counting.includes(name) ? columns("pk")[0] : undefined;
    tables.set(name, { name, columns: columns("TRUE"), times: columns("type = 'DATETIME'"), counted });
  };
  where("TRUE").forEach(add);
  return [...tables.values()];
}

const sequenceOf = ({ name, counted }: Table): string => `pg_get_serial_sequence('"${name}"', '${counted}')`;

async function onBoth<T>(
  path: string,
  url: string,
  work: (file: Sqlite.Database, client: pg.Client, schema: string) => Promise<T>,
): Promise<T> {
  const file = new Sqlite(touch(path));
  try {
    return await withClient(url, (client, schema) => work(file, client, schema));
  } finally {
    file.close();
  }
}

async function upload(file: Sqlite.Database, client: pg.Client, table: Table): Promise<void> {
  const { name, times, counted } = table;
  const insert = `INSERT INTO "${name}" SELECT * FROM json_populate_recordset(NULL::"${name}", $1)`;
  let batch = "";
  const flush = async (): Promise<void> => {
    await client.query(insert, [`[${batch.slice(1)}]`]);
    batch = "";
  };
  for (const row of file.prepare(`SELECT * FROM "${name}"`).iterate() as Iterable<Row>) {
    for (const time of times) if (row[time] !== null) row[time] = new Date(row[time] as number);
    batch += `,${JSON.stringify(row)}`;
    if (batch.length > BATCH_CHARACTERS) await flush();
  }
  await flush();
  const [last] = column<number>(file, `SELECT seq FROM sqlite_sequence WHERE name = '${name}'`);
  if (counted && last) await client.query(`SELECT setval(${sequenceOf(table)}, $1)`, [last]);
}

/** Fills a PostgreSQL database that has no account yet from a fully migrated file, all or nothing. */
export function copyToPostgresql(path: string, url: string): Promise<void> {
  return onBoth(path, url, async (file, client, schema) => {
    await migratePostgresql(client, schema);
    await client.query(`BEGIN; ${localSearchPath(schema)}; LOCK TABLE "User", "Workspace" IN EXCLUSIVE MODE`);
    if ((await client.query('SELECT 1 FROM "User" LIMIT 1')).rowCount)
      throw new StartupError("That PostgreSQL database already holds Holdpoint's data. Name an empty one.");
    await client.query('DELETE FROM "Instance"');
    const tables = tablesOf(file);
    for (const table of tables) await upload(file, client, table);
    await client.query(`ANALYZE ${tables.map(({ name }) => `"${name}"`).join()}; COMMIT`);
  });
}

async function download(file: Sqlite.Database, client: pg.Client, table: Table): Promise<void> {
  const { name, columns, times, counted } = table;
  const cells = columns.map((cell) =>
    times.includes(cell) ? `(extract(epoch FROM "${cell}") * 1000)::bigint` : `"${cell}"`,
  );
  const insert = file.prepare(
    `INSERT INTO "${name}" SELECT ${cells.map((_cell, at) => `value ->> ${at}`).join()} FROM json_each(?)`,
  );
  await client.query(
    `DECLARE copied CURSOR FOR SELECT json_build_array(${cells.join()})::text AS name FROM "${name}"`,
  );
  for (let rows; (rows = await names(client, `FETCH ${FETCH_ROWS} FROM copied`)).length > 0;)
    insert.run([`[${rows.join()}]`]);
  await client.query("CLOSE copied");
  if (!counted) return;
  const [last] = await names(client, `SELECT pg_sequence_last_value(${sequenceOf(table)}) AS name`);
  file.exec(`DELETE FROM sqlite_sequence WHERE name = '${name}'`);
  file.exec(`INSERT INTO sqlite_sequence VALUES ('${name}', ${Number(last)})`);
}

/** Writes one moment of a PostgreSQL database to a new SQLite file, without migrating either past the other. */
export function copyFromPostgresql(url: string, path: string): Promise<void> {
  return onBoth(path, url, async (file, client, schema) => {
    await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${localSearchPath(schema)}`);
    const applied = await names(client, 'SELECT "name" FROM "_migrations"').catch((error: Error) => {
      throw new StartupError(`DATABASE_URL names no Holdpoint database: ${error.message}.`);
    });
    requireKnown("postgresql", applied);
    file.exec("PRAGMA foreign_keys = OFF");
    await migrateSqlite(file, applied.length);
    file.exec("BEGIN");
    for (const table of tablesOf(file)) await download(file, client, table);
    file.exec("COMMIT");
  });
}
