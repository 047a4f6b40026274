import { z } from "zod";
import { routes } from "@/generated/routes";
import { config } from "@/lib/base/runtime/config";
import { errorSchema } from "@/lib/base/wire/error-schema";
import { sessionCookie } from "@/lib/features/access/sessions";
import { version } from "@/package.json";
import { convertReplySchemas, type ReplySchemas } from "./reply-schemas";
import {
  METHODS,
  withoutCredential,
  type Access,
  type Content,
  type Handler,
  type OwnResponse,
  type RouteEntry,
  type Spec,
} from "./route";

const SECURITY: Record<Access["credential"], string[]> = {
  member: ["token", "session"],
  session: ["session"],
  key: ["key"],
  lynxKey: ["lynxKey"],
  signature: ["signature"],
  slackSignature: ["slackSignature"],
  none: [],
};

function jsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema, ...rest } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return rest;
}

function successOf({ reply }: Spec): OwnResponse {
  if (!(reply instanceof z.ZodType)) return reply;
  return { description: reply.meta()?.id ?? "Success", content: { "application/json": reply } };
}

function errorsOf({ errors }: Spec): Content {
  return errors ?? { "application/json": errorSchema };
}

function responses(spec: Spec, { jsonSchemaOf }: ReplySchemas): object {
  const response = (description: string, content: Content = {}): object => {
    const types = Object.entries(content).map(([type, schema]) => [
      type,
      schema ? { schema: jsonSchemaOf(schema) } : {},
    ]);
    return { description, content: types.length > 0 ? Object.fromEntries(types) : undefined };
  };
  const { description, content, emptyStatuses = {} } = successOf(spec);
  return {
    [spec.status ?? 200]: response(description, content),
    ...Object.fromEntries(
      Object.entries(emptyStatuses).map(([status, meaning]) => [status, response(meaning)]),
    ),
    default: response("Error", errorsOf(spec)),
  };
}

function operation(path: string, { spec }: Handler, replies: ReplySchemas): object {
  const body = spec.documentedBody ?? spec.body;
  const query = spec.query && jsonSchema(spec.query);
  return {
    summary: spec.summary,
    description: spec.needs && `Needs ${spec.needs}.`,
    security: SECURITY[spec.credential].map((scheme) => ({ [scheme]: [] })),
    parameters: [
      ...(path.includes(":id")
        ? [{ name: "id", in: "path", required: true, schema: { type: "string" } }]
        : []),
      ...Object.entries(query?.properties ?? {}).map(([name, schema]) => ({ name, in: "query", schema })),
    ],
    requestBody: body && { content: { "application/json": { schema: jsonSchema(body) } } },
    responses: responses(spec, replies),
  };
}

function openApiDocument(): Record<string, unknown> {
  const replies = convertReplySchemas(
    routes
      .flatMap(({ handlers }) => METHODS.flatMap((method) => handlers[method]?.spec ?? []))
      .flatMap((spec) => [successOf(spec).content, errorsOf(spec)])
      .flatMap((content) => Object.values(content).filter((schema) => schema !== null)),
  );
  const paths = routes.map(({ path, handlers }) => {
    const operations = METHODS.flatMap((method) => {
      const handler = handlers[method];
      return handler ? [[method.toLowerCase(), operation(path, handler, replies)] as const] : [];
    });
    return [path.replace(":id", "{id}"), Object.fromEntries(operations)] as const;
  });
  return {
    openapi: "3.1.0",
    info: { title: "Holdpoint", version },
    servers: [{ url: config().url }],
    paths: Object.fromEntries(paths),
    components: {
      schemas: replies.named,
      securitySchemes: {
        token: { type: "http", scheme: "bearer", description: "A member's token." },
        key: { type: "http", scheme: "bearer", description: "An agent's key." },
        lynxKey: { type: "apiKey", in: "header", name: "X-API-Key" },
        session: { type: "apiKey", in: "cookie", name: sessionCookie().name },
        signature: { type: "apiKey", in: "header", name: "X-Orca-Signature" },
        slackSignature: { type: "apiKey", in: "header", name: "X-Slack-Signature" },
      },
    },
  };
}

/** Anybody may ask for it, and making it would hold up the gate each time. */
let document: Record<string, unknown> | undefined;

/** It reads the table of the routes in app/, so it cannot be one of them. */
export const openApiRoute: RouteEntry = {
  path: "/api/openapi.json",
  handlers: {
    GET: withoutCredential(
      { summary: "This document", reply: z.looseObject({}) },
      () => (document ??= openApiDocument()),
    ),
  },
};
