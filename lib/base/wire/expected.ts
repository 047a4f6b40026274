import { z } from "zod";
import type { JsonObject, JsonValue } from "@/lib/base/json/value";
import { canonicalJson } from "@/lib/base/json/write";
import { ApiError, invalid } from "./error";

/** Added to the schema of an edit. */
export const expectedField = {
  expected: z
    .record(z.string().max(64), z.unknown())
    .optional()
    .describe("Fields with their values as last read. If one has another value now, the answer is 409."),
};

/** Refuses an edit that was made from values which someone else has changed since. */
export function refuseChanged(present: JsonObject, expected: Record<string, unknown> = {}): void {
  for (const [name, seen] of Object.entries(expected)) {
    if (!Object.hasOwn(present, name))
      throw invalid(`expected: ${JSON.stringify(name)} is not a field that is read.`);
    if (canonicalJson(seen as JsonValue) === canonicalJson(present[name] ?? null)) continue;
    const message =
      "Not saved: someone else changed this meanwhile. Check the present values, then save again.";
    throw new ApiError(409, "stale_value", message, { metadata: { field: name } });
  }
}
