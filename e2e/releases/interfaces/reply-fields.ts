import type { Json } from "../../support/api";

/** The JSON types found at each path of a reply, such as `$.data[].id`. A field that may be left out is also "absent". */
export type Fields = Record<string, string[]>;

function add(fields: Fields, path: string, type: string) {
  // A client cannot tell 1 from 1.0, so a recording cannot either.
  fields[path] = [...new Set([...(fields[path] ?? []), type === "integer" ? "number" : type])].sort();
}

/** Adds what a real reply has. */
export function addValue(fields: Fields, value: Json, path = "$"): Fields {
  add(fields, path, value === null ? "null" : Array.isArray(value) ? "array" : typeof value);
  if (Array.isArray(value)) for (const item of value) addValue(fields, item, `${path}[]`);
  else if (value && typeof value === "object")
    for (const [name, member] of Object.entries(value)) addValue(fields, member, `${path}.${name}`);
  return fields;
}

/** The schema as a list of alternatives, each with one type at most. A `$ref` needs the document. */
export function alternatives({ $ref, anyOf, oneOf, ...schema }: Json, document?: Json): Json[] {
  const listed = $ref
    ? [document.components.schemas[$ref.split("/").at(-1)]]
    : (anyOf ?? oneOf ?? (Array.isArray(schema.type) && schema.type.map((type: string) => ({ type }))));
  return listed ? listed.flatMap((one: Json) => alternatives({ ...schema, ...one }, document)) : [schema];
}

/** What a schema of this document allows. The type of a free-form value is "any", and `*` is any other name. */
export function fieldsOf(schema: Json, document: Json): Fields {
  const fields: Fields = {};
  function visit(schemas: Json[], path: string) {
    const options = schemas.flatMap((one) => alternatives(one, document));
    for (const { type = "any" } of options) add(fields, path, type);
    const objects = options.filter(({ type }) => type === "object");
    for (const name of new Set(objects.flatMap(({ properties = {} }) => Object.keys(properties)))) {
      visit(
        objects.flatMap(({ properties }) => properties?.[name] ?? []),
        `${path}.${name}`,
      );
      if (objects.some(({ required }) => !required?.includes(name))) add(fields, `${path}.${name}`, "absent");
    }
    for (const [keyword, step] of [
      ["items", "[]"],
      ["additionalProperties", ".*"],
    ]) {
      const inner = options.flatMap((option) => option[keyword] || []);
      if (inner.length > 0) visit(inner, path + step);
    }
  }
  visit([schema], "$");
  return fields;
}

/** The types that a schema's fields allow at a path of a real reply. */
export function typesAt(fields: Fields, path: string): string[] | undefined {
  if (fields[path] || path === "$") return fields[path];
  const parent = path.replace(/(\[\]|\.[^.[]*)$/, "");
  return typesAt(fields, parent)?.includes("any") ? ["any"] : fields[`${parent}.*`];
}

/** The members of `types` that `allowed` does not cover. */
export const typesBeyond = (allowed: string[], types: string[]) =>
  types.filter((type) => !allowed.includes(type) && (type === "absent" || !allowed.includes("any")));
