import { z } from "zod";

/** A stretch of a value, or a gap in it. */
const partSchema = z.union([
  z.object({ text: z.string(), matched: z.literal(true).optional() }),
  z.object({
    left_out: z
      .int()
      .nullable()
      .describe("The number of characters or members missing here, or null if unknown."),
  }),
]);
export type Part = z.infer<typeof partSchema>;

const spanSchema = z.object({ start: z.int(), end: z.int() });
export type Span = z.infer<typeof spanSchema>;

/** One line of a card. */
const shownFieldSchema = z
  .object({
    path: z.string(),
    type: z
      .enum(["text", "json", "members"])
      .describe("Whether the parts spell a string, spell JSON text, or count the members that are left out."),
    parts: z.array(partSchema),
    matched: z.boolean().describe("A clause of the rule matched it."),
    truncated: z.boolean(),
  })
  .meta({ id: "ShownField" });
export type ShownField = z.infer<typeof shownFieldSchema>;

/** A value that a clause matched and, in a string, where. */
const matchSchema = z.object({ path: z.string(), spans: z.array(spanSchema) });
export type Match = z.infer<typeof matchSchema>;

export const shownArgSchema = z
  .object({
    path: z.string(),
    json: z
      .string()
      .describe("JSON text, so that digits survive. When truncated, it may stop anywhere and not parse."),
    masked: z.boolean(),
    truncated: z.boolean(),
    fields: z.array(shownFieldSchema).optional().describe("When truncated: what is kept of each field."),
    matches: z
      .array(matchSchema)
      .optional()
      .describe("When whole: what the rule matched, which stays in view while it is folded."),
  })
  .meta({ id: "ShownArg" });
export type ShownArg = z.infer<typeof shownArgSchema>;
