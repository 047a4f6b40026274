import type { Budget } from "./budget";

const LOOKUP_STEPS = 6;
/** A result can be far larger than its text, so only those of this much text are kept, and the latest. */
const MAX_KEPT_CHARACTERS = 256 * 1024;
const CHARACTERS_PER_ENTRY = 32;

type Read<T> = (text: string, budget: Budget) => T;

/** Lets the clauses that judge one call share a costly reading of a text, and pay for it once. */
export function perCall<T>(read: Read<T>): Read<T> {
  const name = Symbol(read.name);
  return (text, budget) => {
    budget.spend(LOOKUP_STEPS + text.length / 256);
    const kept = budget.kept(name, () => ({ results: new Map<string, T>(), characters: 0 }));
    const known = kept.results.get(text);
    if (known !== undefined) return known;
    const result = read(text, budget);
    kept.characters += text.length + CHARACTERS_PER_ENTRY;
    if (kept.characters > MAX_KEPT_CHARACTERS) {
      kept.results.clear();
      kept.characters = text.length;
    }
    kept.results.set(text, result);
    return result;
  };
}
