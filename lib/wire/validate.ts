import { z } from "zod";
import { ApiError } from "./error";

const MAX_REPORTED = 5;

const wording: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === "invalid_type" && issue.input === undefined) return "is required";
  if (issue.code !== "unrecognized_keys") return undefined;
  const names = issue.keys.slice(0, MAX_REPORTED).map((key) => JSON.stringify(key.slice(0, 64)));
  return `unknown field ${names.join(", ")}; check the spelling or remove it`;
};

/** Parses input, or throws a 400 that names each field at fault. */
export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, { error: wording });
  if (result.success) return result.data;
  const issues = result.error.issues
    .slice(0, MAX_REPORTED)
    .map(({ path, message }) => ({ field: z.core.toDotPath(path), message }));
  const text = issues.map(({ field, message }) => (field ? `${field}: ${message}` : message)).join("; ");
  throw new ApiError(400, "invalid_request", text, { metadata: { issues } });
}
