import { z } from "zod";
import { SANITIZE_PRESETS } from "@/lib/base/masking/sanitize-presets";

/** What a rule with the verdict `sanitize` redacts. */
export const storedSanitizeSchema = z.object({
  presets: z.array(z.enum(SANITIZE_PRESETS)),
  patterns: z.array(z.string()),
});
export type Sanitize = z.infer<typeof storedSanitizeSchema>;
