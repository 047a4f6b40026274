import { canonicalJson } from "@/lib/base/json/write";
import { snapshot, toJson } from "./snapshot";

interface Parsed {
  value?: unknown;
  /** A Standard Schema's sign of failure, then the AI SDK's own. */
  issues?: unknown;
  success?: boolean;
}

interface Validator {
  validate?: (value: unknown) => Parsed | PromiseLike<Parsed>;
}

type Schema = Validator & { "~standard"?: Validator };
export type InputSchema = Schema | (() => Schema);

function validatorOf(schema: InputSchema | undefined): Validator | undefined {
  if (schema && "~standard" in schema) return schema["~standard"];
  return typeof schema === "function" ? schema() : schema;
}

/** Whether an AI SDK tool's schema accepts the input and leaves it as it is. */
export async function passesUnchanged(schema: InputSchema | undefined, input: unknown): Promise<boolean> {
  try {
    const before = canonicalJson(toJson(input));
    const parsed = await validatorOf(schema)?.validate?.(snapshot(input));
    if (!parsed) return true;
    return !parsed.issues && parsed.success !== false && canonicalJson(toJson(parsed.value)) === before;
  } catch {
    return false;
  }
}
