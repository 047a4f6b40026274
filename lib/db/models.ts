import type { Db, Prisma } from "./client";

export type Model = Uncapitalize<Prisma.ModelName>;
export type Field = { name: string; typeName: string };

const fieldsByModel = new Map<Model, Field[]>();

export function tableOf(model: Model): string {
  return model.charAt(0).toUpperCase() + model.slice(1);
}

/** The model's columns, without its relations. */
export function fieldsOf(db: Db, model: Model): Field[] {
  const fields =
    fieldsByModel.get(model) ?? Object.values<Field>(db[model].fields as object as Record<string, Field>);
  fieldsByModel.set(model, fields);
  return fields;
}
