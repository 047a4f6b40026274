import { isDeepStrictEqual } from "node:util";
import type { Json } from "../../support/api";
import { fieldBreaks } from "./replies";
import { alternatives, fieldsOf } from "./reply-fields";

const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems"];
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"];

const missing = (wanted: unknown[], present: unknown[]) => wanted.filter((one) => !present.includes(one));
const valuesOf = (schema: Json) => schema.enum ?? ("const" in schema ? [schema.const] : undefined);

function alternativeBreaks(before: Json, now: Json, at: string): string[] {
  if (now.type && now.type !== before.type && !(before.type === "integer" && now.type === "number"))
    return [`${at}: no longer takes the type ${before.type ?? "any"}`];
  const stricter = [
    ...LOWER_BOUNDS.filter((bound) => now[bound] > (before[bound] ?? -Infinity)),
    ...UPPER_BOUNDS.filter((bound) => now[bound] < (before[bound] ?? Infinity)),
    ...["pattern", "format"].filter((rule) => now[rule] && now[rule] !== before[rule]),
  ];
  const lostValues = valuesOf(now) ? missing(valuesOf(before) ?? ["every value"], valuesOf(now)) : [];
  return [
    ...stricter.map((rule) => `${at}: stricter ${rule}`),
    ...lostValues.map((value) => `${at}: no longer takes ${value}`),
    ...missing(now.required ?? [], before.required ?? []).map((name) => `${at}.${name}: newly required`),
    ...Object.entries(before.properties ?? {}).flatMap(([name, field]) =>
      schemaBreaks(field, now.properties?.[name], `${at}.${name}`),
    ),
    ...["items", "additionalProperties", "propertyNames"].flatMap((part) =>
      part in now ? schemaBreaks(before[part] ?? true, now[part], `${at}(${part})`) : [],
    ),
  ];
}

/** Where `now` refuses, or reads otherwise, a value that `before` took. */
export function schemaBreaks(before: Json, now: Json, at: string): string[] {
  if (before === false) return [];
  if (!now) return [`${at}: removed`];
  if (before.default !== undefined && !isDeepStrictEqual(before.default, now.default))
    return [`${at}: its default changed`];
  return alternatives(Object(before)).flatMap((old) => {
    const tries = alternatives(Object(now)).map((one) => alternativeBreaks(old, one, at));
    return tries.some((breaks) => breaks.length === 0) ? [] : tries.flat();
  });
}

/** An operation's parameters and body as one schema. */
function requestOf({ parameters, requestBody }: Json) {
  const fields = parameters.map(({ in: place, name, schema }) => [`${place}.${name}`, schema]);
  const body = requestBody?.content["application/json"].schema;
  return {
    properties: { ...Object.fromEntries(fields), ...(body && { body }) },
    required: [
      ...parameters.filter(({ required }) => required).map(({ in: place, name }) => `${place}.${name}`),
      ...(body?.required?.length ? ["body"] : []),
    ],
  };
}

function operationBreaks(before: Json, now: Json, at: string): string[] {
  if (!now) return [`${at}: removed`];
  const credentials = ({ security }: Json) => security.flatMap(Object.keys);
  const statuses = ({ responses }: Json) => Object.keys(responses);
  const wasOpen = credentials(before).length === 0;
  return [
    ...(wasOpen && credentials(now).length > 0 ? [`${at}: newly needs a credential`] : []),
    ...missing(credentials(before), credentials(now)).map((name) => `${at}: no longer takes a ${name}`),
    ...missing(statuses(before), statuses(now)).map((status) => `${at}: no longer answers ${status}`),
    ...schemaBreaks(requestOf(before), requestOf(now), `${at} request`),
  ];
}

type Compare = (before: Json, now: Json, at: string) => string[];

function responseBreaks(before: Json, now: Json, at: string, compare: Compare): string[] {
  // 0.1.0 described no success, and gave every route the same errors, rightly or not.
  if (!now || !(before.responses[200] ?? before.responses[201]).content) return [];
  return Object.entries<Json>(before.responses).flatMap(([status, { content = {} }]) =>
    Object.entries<Json>(content).flatMap(([type, { schema }]) => {
      const given = now.responses[status]?.content?.[type];
      if (!given) return [`${at} ${status}: no longer gives ${type}`];
      return schema ? compare(schema, given.schema ?? {}, `${at} ${status}`) : [];
    }),
  );
}

/** What a client written from the `released` document could no longer rely on. */
export function openApiBreaks(released: Json, today: Json): string[] {
  const compareReplies: Compare = (before, now, at) =>
    now ? fieldBreaks(fieldsOf(before, released), fieldsOf(now, today), at) : [`${at}: removed`];
  return [
    ...Object.entries<Json>(released.paths).flatMap(([path, methods]) =>
      Object.entries(methods).flatMap(([method, before]) => {
        const [now, at] = [today.paths[path]?.[method], `${method.toUpperCase()} ${path}`];
        return [...operationBreaks(before, now, at), ...responseBreaks(before, now, at, compareReplies)];
      }),
    ),
    // Generated clients name their types after these.
    ...Object.entries(released.components.schemas).flatMap(([name, schema]) =>
      compareReplies(schema, today.components.schemas[name], name),
    ),
  ];
}
