import { z } from "zod";
import { routes } from "@/generated/routes";
import { config } from "@/lib/base/runtime/config";
import { sessionCookie } from "@/lib/features/access/sessions";
import { version } from "@/package.json";
import { METHODS, type Access, type Handler } from "./route";

const SECURITY: Record<Access["credential"], string[]> = {
  member: ["token", "session"],
  session: ["session"],
  key: ["key"],
  lynxKey: ["lynxKey"],
  signature: ["signature"],
  slackSignature: ["slackSignature"],
  none: [],
};

const errorSchema = z.object({
  error: z.object({
    message: z.string(),
    type: z.string(),
    code: z.string(),
    metadata: z.looseObject({}).optional(),
  }),
});

function jsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema, ...rest } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return rest;
}

function jsonContent(schema: object): object {
  return { content: { "application/json": { schema } } };
}

function operation(path: string, { spec }: Handler): object {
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
    requestBody: body && jsonContent(jsonSchema(body)),
    responses: {
      [spec.status ?? 200]: { description: "Success" },
      default: { description: "Error", ...jsonContent({ $ref: "#/components/schemas/Error" }) },
    },
  };
}

export function openApiDocument(): object {
  const paths = routes.map(({ path, handlers }) => {
    const operations = METHODS.flatMap((method) => {
      const handler = handlers[method];
      return handler ? [[method.toLowerCase(), operation(path, handler)] as const] : [];
    });
    return [path.replace(":id", "{id}"), Object.fromEntries(operations)] as const;
  });
  return {
    openapi: "3.1.0",
    info: { title: "Holdpoint", version },
    servers: [{ url: config().url }],
    paths: Object.fromEntries(paths),
    components: {
      schemas: { Error: jsonSchema(errorSchema) },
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
