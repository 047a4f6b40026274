import { database, type Db } from "./client";
import { tableOf, type Model } from "./models";

/**
 * Gives each row values of its own in one statement, where Prisma would take one for each. All rows have the same
 * columns, and are found by `id`. Table and column names come from our code alone.
 */
export async function updateRows<Row extends { id: string }>(
  db: Db,
  model: Model,
  rows: Row[],
): Promise<void> {
  if (!rows[0]) return;
  const table = tableOf(model);
  const columns = Object.keys(rows[0]);
  const changes = columns.flatMap((name) => (name === "id" ? [] : `"${name}" = batch."${name}"`)).join(", ");
  const update = (source: string): string =>
    `UPDATE "${table}" SET ${changes} FROM ${source} AS batch WHERE "${table}"."id" = batch."id"`;
  const { dialect, run } = database();
  if (dialect === "postgresql") {
    // Told only to join, the planner expects a hundred rows and may read the whole table.
    const ids = `ARRAY(SELECT json_array_elements($1::text::json) ->> 'id')`;
    const sql = update(`json_populate_recordset(NULL::"${table}", $1::text::json)`);
    await run(db, `${sql} AND "${table}"."id" = ANY(${ids})`, JSON.stringify(rows));
    return;
  }
  const cell = (value: unknown): unknown => (value instanceof Date ? value.getTime() : value);
  const values = rows.map((row) => columns.map((name) => cell(row[name as keyof Row])));
  const cells = columns.map((name, index) => `value ->> ${index} AS "${name}"`).join(", ");
  await run(db, update(`(SELECT ${cells} FROM json_each($1))`), JSON.stringify(values));
}
