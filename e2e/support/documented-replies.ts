import { z } from "zod";
import type { Exchange, Json } from "./api";

/** The route of an OpenAPI document that a request went to, as "GET /api/workspace/keys/{id}". */
export function routeFinder(document: Json) {
  // As on the server, a fixed segment comes before a parameter.
  const paths = Object.keys(document.paths)
    .sort((a, b) => Number(a.includes("{")) - Number(b.includes("{")))
    .map((path) => ({ path, pattern: new RegExp(`^${path.replace("{id}", "[^/]+")}$`) }));
  return ({ method, url }: Exchange) => {
    const path = paths.find(({ pattern }) => pattern.test(url.pathname))?.path;
    const operation = document.paths[path ?? ""]?.[method.toLowerCase()];
    return operation && { name: `${method} ${path}`, operation };
  };
}

/** The document lets clients meet new fields. Today's server may send none that it does not describe. */
function closed(schema: Json): Json {
  const text = JSON.stringify(schema).replaceAll("#/components/schemas/", "#/$defs/");
  return JSON.parse(text, (_name, part) =>
    part?.type === "object" ? { additionalProperties: false, ...part } : part,
  );
}

/** Gives the function that says how a reply differs from an OpenAPI document, or null if it does not. */
export function replyChecker(document: Json) {
  const routeOf = routeFinder(document);
  const $defs = closed(document.components.schemas);
  const unrouted = { content: { "application/json": { schema: { $ref: "#/components/schemas/Error" } } } };
  const validators = new Map<string, z.ZodType>();

  function validatorOf(schema: Json) {
    const key = JSON.stringify(schema);
    if (!validators.has(key)) validators.set(key, z.fromJSONSchema({ ...closed(schema), $defs }));
    return validators.get(key) as z.ZodType;
  }

  return (exchange: Exchange): string | null => {
    const { status, headers, text, body } = exchange.reply;
    const responses = routeOf(exchange)?.operation.responses;
    // Pages and next-auth are not in the document. What is left is the API's answer to an unknown route.
    const isApi = headers.has("x-orca-request-id") && !exchange.url.pathname.startsWith("/api/auth/");
    if (!responses && !(status >= 400 && body && isApi)) return null;
    const response = responses ? responses[status < 300 ? status : "default"] : unrouted;
    if (!response) return `The status ${status} is not documented.`;
    if (!response.content) return text === "" ? null : "No body is documented.";
    const type = headers.get("content-type")?.split(";")[0] ?? "none";
    const content = response.content[type] ?? response.content["*/*"];
    if (!content) return `The content type ${type} is not documented.`;
    const error = content.schema && validatorOf(content.schema).safeParse(body).error;
    return error ? z.prettifyError(error) : null;
  };
}
