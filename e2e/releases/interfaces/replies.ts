import type { Json } from "../../support/api";
import { fieldsOf, typesAt, typesBeyond, type Fields } from "./reply-fields";

/** The fields that each route was seen to answer with, by names such as "GET /api/me". */
export type Recording = Record<string, Fields>;

/** The schema of each route's success, for the routes that have one. */
export function successSchemas(document: Json): Map<string, Json> {
  const entries = Object.entries<Json>(document.paths).flatMap(([path, methods]) =>
    Object.entries<Json>(methods).map(([method, { responses }]) => {
      const schema = (responses[200] ?? responses[201]).content?.["application/json"]?.schema;
      return [`${method.toUpperCase()} ${path}`, schema] as const;
    }),
  );
  return new Map(entries.filter(([, schema]) => schema));
}

/** Where a reader of `before` could find a field gone, left out, null or of another type. */
export function fieldBreaks(before: Fields, now: Fields, at: string): string[] {
  return Object.entries(before).flatMap(([path, types]) =>
    now[path]
      ? typesBeyond(types, now[path]).map((type) => `${at} ${path}: may now be ${type}`)
      : [`${at} ${path}: removed`],
  );
}

/** Where today's document lacks a field that a release really sent, or a type that it had. */
export function recordingBreaks(recording: Recording, today: Json): string[] {
  const schemas = successSchemas(today);
  return Object.entries(recording).flatMap(([route, seen]) => {
    const fields = schemas.has(route) ? fieldsOf(schemas.get(route), today) : {};
    return Object.entries(seen).flatMap(([path, types]) => {
      const allowed = typesAt(fields, path);
      if (!allowed) return [`${route} ${path}: removed`];
      return typesBeyond(allowed, types).map((type) => `${route} ${path}: is no longer ${type}`);
    });
  });
}

/** The fields of one recording that another lacks. This also covers those that a schema leaves optional or free-form. */
export function unsentFields(released: Recording, today: Recording): string[] {
  return Object.entries(released).flatMap(([route, fields]) =>
    Object.keys(fields)
      .filter((path) => !today[route]?.[path])
      .map((path) => `${route} ${path}: not sent`),
  );
}
