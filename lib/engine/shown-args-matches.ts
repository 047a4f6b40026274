import type { JsonValue } from "@/lib/base/json/value";
import { compileClause } from "./clause";
import type { Clause, ClauseResult } from "./clause-schema";
import { ArgsReader, compilePath, type Selected } from "./path";
import { compileSearch } from "./search";
import type { Named } from "./shown-args-fields";
import type { Match, Span } from "./shown-args-schema";

const MAX_MATCHES = 20;
const MAX_TRIED = 10_000;
const MAX_COMMANDS = 100;
/** From each end: a decoy at the start of a text must not hide the match at its end. */
const SPANS_PER_END = 2;

const escape = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

function find(text: string, source: string, ignoreCase = false): Span[] {
  return Array.from(text.matchAll(new RegExp(source, ignoreCase ? "gi" : "g")), ({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
  }));
}

/** A shell line may order its flags in any way, so the program's name is the second choice. */
function findCommands(text: string, operand: JsonValue, ignoreCase?: boolean): Span[] {
  const typed = (Array.isArray(operand) ? operand : [operand]).slice(0, MAX_COMMANDS);
  const commands = typed.map((each) => String(each).split(/\s+/).map(escape));
  const findWords = (count: number): Span[] => {
    const choices = commands.map((words) => words.slice(0, count).join("\\s+"));
    return find(text, `(?<![\\w-])(?:${choices.join("|")})(?![\\w-])`, ignoreCase);
  };
  const exact = findWords(Infinity);
  return exact.length > 0 ? exact : findWords(1);
}

function spansIn(text: string, { op, value, negate, ignore_case: ignoreCase }: ClauseResult): Span[] {
  if (negate) return [];
  if (op === "contains") return find(text, escape(String(value)), ignoreCase);
  if (op === "regex") return compileSearch(`${ignoreCase ? "(?i)" : ""}${String(value)}`)(text) ?? [];
  if (op === "has_secret") return find(text, "\\[redacted:\\w+\\]");
  return op === "command" ? findCommands(text, value, ignoreCase) : [];
}

function* matchedBy(clause: ClauseResult, args: JsonValue): Generator<Selected> {
  const { steps, select } = compilePath(clause.path);
  const alone = steps ? null : compileClause({ ...clause, path: "$" } as Clause, true);
  let tried = 0;
  for (const node of select(args)) {
    if (++tried > MAX_TRIED) return;
    if (alone?.test(new ArgsReader(node.value)) !== false) yield node;
  }
}

/** Where the clauses matched. Spans count characters of the value as `mask` gives it. */
export function findMatches(
  args: JsonValue,
  clauses: ClauseResult[],
  mask: (node: Selected) => Named,
): Match[] {
  const matches: Match[] = [];
  for (const clause of clauses.filter(({ result }) => result !== "false")) {
    for (const node of matchedBy(clause, args)) {
      if (matches.length === MAX_MATCHES) return matches;
      const { path, value } = mask(typeof node.value === "string" ? node : { ...node, value: null });
      const all = typeof value === "string" ? spansIn(value, clause) : [];
      const ends = all.filter((_, index) => index < SPANS_PER_END || index >= all.length - SPANS_PER_END);
      matches.push({ path, spans: ends.map(({ start, end }) => ({ start, end })) });
    }
  }
  return matches;
}
