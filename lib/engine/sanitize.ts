import type { JsonValue } from "@/lib/base/json/value";
import { rewriteJson } from "@/lib/base/masking/rewrite";
import { findersOf, type SanitizePreset } from "@/lib/base/masking/sanitize-presets";
import { findPreset, redactSpans, type Span } from "@/lib/base/masking/spans";
import { compileSearch, type Search } from "./search";
import type { Sanitize } from "./stored-sanitize";

export interface Redaction {
  presets: SanitizePreset[];
  searches: Search[];
}

/** Text that opens like JSON. An escape can hide a secret in it, and the cut can halve one. */
const UNREAD_JSON = /^\s*(?:\{|\[\s*["{[])/;
const AWS_SECRET_NAME = /secret[_ -]?access|aws[_ -]?secret/i;
const AWS_SECRET = /^[A-Za-z0-9/+]{40}$/;

export function compileRedaction({ presets, patterns }: Sanitize): Redaction {
  return { presets, searches: patterns.map(compileSearch) };
}

/**
 * Everything is found in the original text, so one mark never hides another match or is matched itself.
 * Presets also cover field names; patterns do not, or `password` would rename the field it is meant for.
 */
export function sanitize(
  args: JsonValue,
  redactions: Redaction[],
): { sanitized: JsonValue } | { obstacle: string } {
  if (typeof args === "string" && UNREAD_JSON.test(args)) {
    return { obstacle: "the arguments are cut-off JSON, or JSON text that is not an object" };
  }
  const presets = new Set(redactions.flatMap((redaction) => redaction.presets));
  const finders = findersOf(presets);
  const searches = redactions.flatMap((redaction) => redaction.searches);
  const byPresets = (text: string): Span[] => finders.flatMap((finder) => findPreset(text, finder));

  let gaveUp = false;
  const byPattern = (search: Search, text: string): Span[] => {
    const spans = gaveUp ? null : search(text);
    gaveUp = spans === null;
    return spans ?? [];
  };

  const sanitized = rewriteJson(args, {
    name: (name) => redactSpans(name, byPresets(name)),
    marks: (name) => presets.has("aws_secret_key") && AWS_SECRET_NAME.test(name),
    leaf(value, namedAwsSecret) {
      if (typeof value !== "string") return value;
      if (namedAwsSecret && AWS_SECRET.test(value)) return "[redacted:aws_secret_key]";
      return redactSpans(
        value,
        byPresets(value).concat(searches.flatMap((search) => byPattern(search, value))),
      );
    },
  });
  return gaveUp ? { obstacle: "a pattern rereads this text too often; bound its repeats" } : { sanitized };
}
