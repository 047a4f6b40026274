import { database, type Approval, type Db, type ShownArgs, type Workspace } from "./client";
import { tableOf } from "./insert-rows";

interface Models {
  approval: Approval;
  shownArgs: ShownArgs;
  workspace: Workspace;
}

type Column<Model extends keyof Models> = keyof Models[Model] & string;
type Field = { name: string; typeName: string };
const fieldsByModel = new Map<keyof Models, Field[]>();

function fieldsOf(db: Db, model: keyof Models): Field[] {
  const fields = fieldsByModel.get(model) ?? Object.values(db[model].fields);
  fieldsByModel.set(model, fields);
  return fields;
}

/** For the types that JSON lacks. PostgreSQL writes a time as text without its zone, and SQLite as milliseconds. */
const REVIVERS: Partial<Record<string, (cell: string | number) => unknown>> = {
  BigInt,
  Boolean,
  DateTime: (cell) => new Date(typeof cell === "string" ? `${cell}Z` : cell),
};

/**
 * `findMany` where a column is one of these values, and optionally another is after a time. Prisma decodes a row cell
 * by cell, which would be most of a poll's time, so the database sends the rows as one JSON text. Table and column
 * names come from our code alone.
 */
export async function selectRows<Model extends keyof Models>(
  db: Db,
  model: Model,
  column: Column<Model>,
  values: readonly string[] | readonly number[],
  recent?: { column: Column<Model>; after: Date },
): Promise<Models[Model][]> {
  if (values.length === 0) return [];
  const { dialect, run } = database();
  const fields = fieldsOf(db, model);
  const from = `FROM "${tableOf(model)}" AS found WHERE "${column}"`;
  const type = typeof values[0] === "number" ? "int" : "text";
  const sql =
    dialect === "postgresql"
      ? `SELECT json_agg(found)::text AS result ${from} = ANY(ARRAY(SELECT json_array_elements_text($1::text::json)::${type}))`
      : `SELECT json_group_array(json_object(${fields.map(({ name }) => `'${name}', "${name}"`).join()})) AS result ${from} IN (SELECT value FROM json_each($1))`;
  const list = JSON.stringify(values);
  const result = await (!recent
    ? run(db, sql, list)
    : dialect === "postgresql"
      ? run(db, `${sql} AND "${recent.column}" > $2::text::timestamp`, list, recent.after.toISOString())
      : run(db, `${sql} AND "${recent.column}" > $2`, list, recent.after.getTime()));

  const rows = JSON.parse(result ?? "[]") as Record<string, unknown>[];
  for (const { name, typeName } of fields) {
    const revive = REVIVERS[typeName];
    if (revive)
      for (const row of rows) if (row[name] !== null) row[name] = revive(row[name] as string | number);
  }
  return rows as Models[Model][];
}
