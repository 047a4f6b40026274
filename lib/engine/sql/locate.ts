import type { Budget } from "../budget";
import type { Span } from "../shown-args-schema";

/** From each end of a script. */
const STATEMENTS_PER_END = 8;
const MAX_PARSED_CHARACTERS = 2000;
const STEPS_PER_CHARACTER = 2;
const STEPS_PER_TOKEN = 50;

/** A semicolon, or a comment or quotation in which one ends nothing. One that is left open runs to the end. */
const TOKENS = /;|--.*|\/\*[^]*?(?:\*\/|$)|'[^']*'?|"[^"]*"?|`[^`]*`?|(\$\w{0,63}\$)[^]*?(?:\1|$)/g;
const TRANSACTION = /^(?:begin|start\s+transaction|commit|end)\b/i;
const VERB = /^(?:insert|update|delete|merge|replace|truncate|drop|alter|create|grant|revoke)\b/i;

function split(text: string, budget: Budget): Span[] {
  budget.spend(STEPS_PER_CHARACTER * text.length);
  const ends: number[] = [];
  for (const { 0: token, index } of text.matchAll(TOKENS)) {
    budget.spend(STEPS_PER_TOKEN);
    if (token === ";") ends.push(index);
  }
  return [...ends, text.length].flatMap((end, index) => {
    const piece = text.slice((ends[index - 1] ?? -1) + 1, end);
    const start = end - piece.trimStart().length;
    return start < end ? [{ start, end: start + piece.trim().length }] : [];
  });
}

/**
 * The statements of a script that `matches` picks out, or the verb of a lone one. The parsers give no positions,
 * so the split is rough; but a piece is marked only if it parses, and no verdict depends on it.
 */
export function locateStatements(text: string, budget: Budget, matches: (sql: string) => boolean): Span[] {
  const statements = split(text, budget);
  if (statements.length === 1) {
    return statements.flatMap(({ start }) => {
      const [verb] = VERB.exec(text.slice(start)) ?? [];
      return verb ? [{ start, end: start + verb.length }] : [];
    });
  }
  return statements.filter(({ start, end }, index) => {
    const fromEnd = Math.min(index, statements.length - 1 - index);
    if (fromEnd >= STATEMENTS_PER_END || end - start > MAX_PARSED_CHARACTERS) return false;
    const sql = text.slice(start, end);
    return !(fromEnd === 0 && TRANSACTION.test(sql)) && matches(sql);
  });
}
