import { RE2JS } from "re2js";
import type { Span } from "@/lib/masking/spans";

export type Search = (text: string) => Span[];

/** Finds every match of an RE2 pattern that is not empty. Throws for a bad pattern. */
export function compileSearch(source: string): Search {
  const pattern = RE2JS.compile(source);
  return (text) => {
    const spans: Span[] = [];
    const matcher = pattern.matcher(text);
    while (matcher.find()) {
      const [start, end] = [matcher.start(), matcher.end()];
      if (end > start) spans.push({ name: "custom", start, end });
    }
    return spans;
  };
}
