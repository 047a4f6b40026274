import { database, type Approval, type Db, type ShownArgs } from "./client";
import { tableOf } from "./insert-rows";

interface Models {
  approval: Approval;
  shownArgs: ShownArgs;
}

type Field = { name: string; typeName: string };
const fieldsByModel = new Map<keyof Models, Field[]>();

function fieldsOf(db: Db, model: keyof Models): Field[] {
  const fields = fieldsByModel.get(model) ?? Object.values(db[model].fields);
  fieldsByModel.set(model, fields);
  return fields;
}

/**
 * `findMany` where a column is one of these values. Prisma decodes a row cell by cell, which would be most of a poll's
 * time, so the database sends the rows as one JSON text. Table and column names come from our code alone.
 */
export async function selectRows<Model extends keyof Models>(
  db: Db,
  model: Model,
  column: keyof Models[Model] & string,
  values: readonly string[],
): Promise<Models[Model][]> {
  if (values.length === 0) return [];
  const fields = fieldsOf(db, model);
  const from = `FROM "${tableOf(model)}" AS found WHERE "${column}"`;
  const [{ rows }] = await (database().dialect === "postgresql"
    ? db.$queryRawUnsafe<[{ rows: string | null }]>(
        `SELECT json_agg(found)::text AS rows ${from} = ANY($1::text[])`,
        values,
      )
    : db.$queryRawUnsafe<[{ rows: string }]>(
        `SELECT json_group_array(json_object(${fields.map(({ name }) => `'${name}', "${name}"`).join()})) AS rows ${from} IN (SELECT value FROM json_each(?))`,
        JSON.stringify(values),
      ));
  const parsed = JSON.parse(rows ?? "[]") as Record<string, unknown>[];
  for (const { name, typeName } of fields) {
    if (typeName !== "DateTime" && typeName !== "Boolean") continue;
    for (const row of parsed) {
      const cell = row[name];
      if (cell !== null)
        row[name] =
          typeName === "Boolean"
            ? Boolean(cell)
            : new Date(typeof cell === "string" ? `${cell}Z` : (cell as number));
    }
  }
  return parsed as Models[Model][];
}
