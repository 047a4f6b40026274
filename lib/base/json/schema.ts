import { z } from "zod";
import type { JsonValue } from "./value";

/** For describing replies. It checks nothing: `z.json()` would not know an exact number. */
export const jsonValueSchema = z.custom<JsonValue>();
export const jsonObjectSchema = z.record(z.string(), jsonValueSchema);
