import type { Budget } from "../budget";
import type { Span } from "../shown-args-schema";

/** From each end of a script. */
const STATEMENTS_PER_END = 8;
const MAX_PARSED_CHARACTERS = 2000;
const STEPS_PER_CHARACTER = 2;
const STEPS_PER_TOKEN = 50;

/** A semicolon, or a comment or quotation in which one ends nothing. One that is left open runs to the end. */
const TOKENS =
  /;|--.*|#(?![>-]).*|\/\*[^]*?(?:\*\/|$)|'[^']*'?|"[^"]*"?|`[^`]*`?|(\$\w{0,63}\$)[^]*?(?:\1|$)/g;
/** MySQL runs what is in `/*!`. */
const COMMENT = /^--|^\/\*(?!M?!)/;
const TRANSACTION = /^(?:begin|start\s+transaction|commit|end)\b/i;
const VERB = /^(?:insert|update|delete|merge|replace|truncate|drop|alter|create|grant|revoke)\b/i;

/** Dialects end these in different places: a quotation with `\'`, a comment inside a comment, and one after `#`. */
const isDisputed = (token: string): boolean =>
  /^['"][^]*\\['"]$|^#/.test(token) || (token.startsWith("/*") && token.includes("/*", 2));

/** Each statement without the comments before it. None if the split would depend on the dialect. */
function split(text: string, budget: Budget): Span[] {
  budget.spend(STEPS_PER_CHARACTER * text.length);
  const pieces: Span[] = [];
  let [start, hasBegun] = [0, false];
  for (const { 0: token, index } of text.matchAll(TOKENS)) {
    budget.spend(STEPS_PER_TOKEN);
    if (isDisputed(token)) return [];
    if (token === ";") {
      pieces.push({ start, end: index });
      [start, hasBegun] = [index + 1, false];
    } else {
      hasBegun ||= !COMMENT.test(token) || text.slice(start, index).trim() !== "";
      if (!hasBegun) start = index + token.length;
    }
  }
  return [...pieces, { start, end: text.length }].flatMap(({ start: from, end }) => {
    const piece = text.slice(from, end);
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
