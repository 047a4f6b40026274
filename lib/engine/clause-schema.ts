import { z } from "zod";
import { jsonValueSchema } from "@/lib/base/json/schema";
import { isJsonObject, type JsonValue } from "@/lib/base/json/value";
import type { Operator } from "./operators/operator";
import { OPERATOR_NAMES, OPERATORS } from "./operators/table";
import { compilePath } from "./path";

const storedClauseSchema = z
  .object({
    path: z.string(),
    op: z.enum(OPERATOR_NAMES),
    value: jsonValueSchema,
    negate: z.boolean().optional(),
    ignore_case: z.boolean().optional(),
    required: z.boolean().optional(),
  })
  .meta({ id: "Clause" });
export type Clause = z.infer<typeof storedClauseSchema>;

/** A clause as written in its rule, with its result. It never holds an argument's value. */
export const clauseResultSchema = storedClauseSchema
  .extend({ op: z.string(), result: z.enum(["true", "false", "cannot_tell"]) })
  .meta({ id: "ClauseResult" });
export type ClauseResult = z.infer<typeof clauseResultSchema>;

const UNSTORABLE = "must not hold a NUL character or a lone surrogate";

/** PostgreSQL refuses both. */
function isStorable(value: JsonValue): boolean {
  if (typeof value === "string") return !value.includes("\0") && value.isWellFormed();
  if (Array.isArray(value)) return value.every(isStorable);
  return !isJsonObject(value) || Object.entries(value).every(isStorable);
}

export function textSchema(maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .max(maxLength, { abort: true })
    .refine(isStorable, { error: UNSTORABLE, abort: true });
}

export function choiceSchema<const T extends string>(
  noun: string,
  choices: readonly T[],
): z.ZodEnum<{ [K in T]: K }> {
  const remedy = `use one of ${choices.map((choice) => `"${choice}"`).join(", ")}`;
  return z.enum(choices, {
    error: ({ input }) =>
      typeof input === "string" ? `unknown ${noun} ${JSON.stringify(input.slice(0, 64))}: ${remedy}` : remedy,
  });
}

export const pathSchema = textSchema(1000).superRefine((path, context) => {
  try {
    compilePath(path);
  } catch (error) {
    context.addIssue({ code: "custom", message: (error as Error).message });
  }
});

const clauseSchema = z
  .strictObject({
    path: pathSchema,
    op: choiceSchema("operator", OPERATOR_NAMES),
    value: z.unknown().optional(),
    negate: z.boolean().nullish(),
    ignore_case: z.boolean().nullish(),
    required: z.boolean().nullish(),
  })
  .transform(({ path, op, negate, ignore_case, required, ...rest }, context): Clause => {
    const operator: Operator = OPERATORS[op];
    const typed = (rest.value ?? null) as JsonValue;
    const value = operator.normalise ? operator.normalise(typed) : typed;
    try {
      if (!isStorable(value)) throw new Error(UNSTORABLE);
      operator.compile(value, ignore_case ?? false, { stops: true, negate: false });
    } catch (error) {
      context.addIssue({ code: "custom", path: ["value"], message: `"${op}" ${(error as Error).message}` });
    }
    return {
      path,
      op,
      value,
      ...(negate ? { negate } : {}),
      ...(ignore_case ? { ignore_case } : {}),
      ...(required ? { required } : {}),
    };
  });

export const argsMatchSchema = z.strictObject({ clauses: z.array(clauseSchema).max(100) });

export const storedArgsMatchSchema = z.object({ clauses: z.array(storedClauseSchema) });
export type ArgsMatch = z.infer<typeof storedArgsMatchSchema>;
