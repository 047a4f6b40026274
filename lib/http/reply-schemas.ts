import { z } from "zod";

type JsonSchema = z.core.JSONSchema.BaseSchema;

/** A reply promises its fields' types. Limits belong to requests, which may come to allow more. */
const LIMITS = ["minimum", "maximum", "minLength", "maxLength", "maxItems", "pattern"] as const;

export interface ReplySchemas {
  /** Those with an `id`, for `components.schemas`. */
  named: Record<string, unknown>;
  jsonSchemaOf: (schema: z.ZodType) => unknown;
}

/** Converts them together, so that a shape which several replies share is written once. */
export function convertReplySchemas(schemas: z.ZodType[]): ReplySchemas {
  const converted = z.toJSONSchema(z.object(Object.fromEntries(schemas.entries())), {
    // As output, an object would forbid the fields that later releases add.
    io: "input",
    unrepresentable: "any",
    override: ({ jsonSchema }) => LIMITS.forEach((limit) => delete jsonSchema[limit]),
  });
  const { $defs = {}, properties = {} } = JSON.parse(
    JSON.stringify(converted).replaceAll('"#/$defs/', '"#/components/schemas/'),
  ) as JsonSchema;
  return {
    named: Object.fromEntries(Object.entries($defs).sort(([a], [b]) => a.localeCompare(b))),
    jsonSchemaOf: (schema) => properties[schemas.indexOf(schema)],
  };
}
