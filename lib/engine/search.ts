import { MatcherInput, RE2JS } from "re2js";
import type { Span } from "@/lib/base/masking/spans";

/** Null when the search was given up as too costly. */
export type Search = (text: string) => Span[] | null;

const READS_PER_CHARACTER = 24;
/** On a short text, RE2 may read each character once for each instruction of the pattern. */
const MAX_SPARE_READS = 2 ** 20;
/** A native scan passes about this many characters in the time of one read. */
const SCAN_STRIDE = 32;

class OverBudget extends Error {}

/**
 * One RE2 match takes linear time, but finding them all need not: `a*b|a` reads to the end of "aaa…"
 * for each letter. So RE2 is handed a text that counts its reads.
 */
class MeteredText extends String {
  readonly #text: string;
  #budget: number;

  constructor(text: string, budget: number) {
    super(text);
    this.#text = text;
    this.#budget = budget;
  }

  override charCodeAt(index: number): number {
    if (--this.#budget < 0) throw new OverBudget();
    return this.#text.charCodeAt(index);
  }

  override indexOf(part: string, from = 0): number {
    const found = this.#text.indexOf(part, from);
    this.#budget -= ((found < 0 ? this.#text.length : found) - from) / SCAN_STRIDE;
    if (this.#budget < 0) throw new OverBudget();
    return found;
  }
}

/** Finds every match of an RE2 pattern that is not empty, in linear time. Throws for a bad pattern. */
export function compileSearch(source: string): Search {
  let pattern = RE2JS.compile(source);
  return (text) => {
    if (!pattern.test(text)) return [];
    const size = text.length + 1;
    const budget = READS_PER_CHARACTER * size + Math.min(4 * pattern.programSize() * size, MAX_SPARE_READS);
    const matcher = pattern.matcher(MatcherInput.utf16(new MeteredText(text, budget) as unknown as string));
    const spans: Span[] = [];
    try {
      while (matcher.find()) {
        const [start, end] = [matcher.start(), matcher.end()];
        if (end > start) spans.push({ name: "custom", start, end });
      }
      return spans;
    } catch (error) {
      if (!(error instanceof OverBudget)) throw error;
      // It was stopped mid-match, so its state is not to be trusted.
      pattern = RE2JS.compile(source);
      return null;
    }
  };
}
