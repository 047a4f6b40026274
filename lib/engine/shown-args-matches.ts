import { measureJson } from "@/lib/base/json/measure";
import type { JsonValue } from "@/lib/base/json/value";
import { withinBudget, type Budget } from "./budget";
import { compileClause, type Finding } from "./clause";
import type { Clause, ClauseResult } from "./clause-schema";
import { locateRisks } from "./operators/risk/locate";
import { locateCommands } from "./operators/shell/locate";
import { ArgsReader, compilePath, formatPath, type Selected } from "./path";
import { compileSearch } from "./patterns/search";
import type { Scene } from "./scene";
import type { Named } from "./shown-args-fields";
import type { Match, Span } from "./shown-args-schema";
import { locateStatements } from "./sql/locate";

const MAX_MATCHES = 20;
const MAX_COMMANDS = 100;
const MAX_PARSED_LINE = 2000;
/** From each end: a decoy at the start of a text must not hide the match at its end. */
const SPANS_PER_END = 2;
const STEPS_PER_SOURCE_CHARACTER = 20;
const STEPS_PER_SPAN = 20;

/** These parse the value again. They come last, so that they cannot use up what the others need. */
const PARSING = new Set(["command", "sql", "risk"]);
const SEARCHING = new Set(["contains", "regex", "has_secret", ...PARSING]);

/** Whether a clause can match one part of a text. */
export function mayMarkText(clauses: ClauseResult[]): boolean {
  return clauses.some(({ op, result }) => result !== "false" && SEARCHING.has(op));
}

const escape = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** For patterns that read no more than their own length at each place. */
function find(text: string, source: string, budget: Budget, ignoreCase = false): Span[] {
  budget.spend(STEPS_PER_SOURCE_CHARACTER * source.length + text.length * (1 + source.length / 250));
  return Array.from(text.matchAll(new RegExp(source, ignoreCase ? "gi" : "g")), ({ index, 0: found }) => {
    budget.spend(STEPS_PER_SPAN);
    return { start: index, end: index + found.length };
  });
}

/** What the clause says of a piece of a text. */
function testerOf(clause: ClauseResult, budget: Budget): (piece: string) => Finding {
  const alone = compileClause({ ...clause, path: "$" } as Clause, true);
  return (piece) => alone.test(new ArgsReader(piece, budget));
}

/** A shell line may order its flags in any way, so the program's name is the second choice. */
function findCommands(text: string, clause: ClauseResult, budget: Budget): Span[] {
  const typed = [clause.value].flat().slice(0, MAX_COMMANDS);
  const commands = typed.map((each) => String(each).split(/\s+/).map(escape));
  const findWords = (count: number): Span[] => {
    const choices = commands.map((words) => words.slice(0, count).join("\\s+"));
    return find(text, `(?<![\\w-])(?:${choices.join("|")})(?![\\w-])`, budget, clause.ignore_case);
  };
  const exact = findWords(Infinity);
  if (exact.length > 0 && text.length > MAX_PARSED_LINE) return exact;
  const names = findWords(1);
  const anywhere = exact.length > 0 ? exact : names;
  if (names.length < 2 || text.length > MAX_PARSED_LINE) return anywhere;

  // The program is named more than once, perhaps in a quotation or a comment, so the parser says which are meant.
  const findParsed = (): Span[] => {
    budget.spend(STEPS_PER_SOURCE_CHARACTER * measureJson(clause.value).characters);
    const test = testerOf(clause, budget);
    return (locateCommands(text, budget) ?? []).flatMap(({ start, end }) => {
      const [words = [], named = []] = [exact, names].map((spans) =>
        spans.filter((span) => span.start >= start && span.end <= end),
      );
      if (named.length === 0 || test(text.slice(start, end)) === false) return [];
      return words.length > 0 ? words : named;
    });
  };
  const parsed = withinBudget(findParsed);
  return parsed?.length ? parsed : anywhere;
}

function spansIn(text: string, clause: ClauseResult, budget: Budget): Span[] {
  const { op, value, negate, ignore_case: ignoreCase } = clause;
  if (op === "sql") {
    const test = testerOf(clause, budget);
    return locateStatements(text, budget, (sql) => test(sql) === true);
  }
  if (negate) return [];
  if (op === "contains") return find(text, escape(String(value)), budget, ignoreCase);
  if (op === "regex") return compileSearch(String(value), ignoreCase)(text, budget);
  if (op === "has_secret") return find(text, "\\[redacted:\\w+\\]", budget);
  return op === "command" ? findCommands(text, clause, budget) : [];
}

/** Where the clauses matched, as far as the budget goes. Spans count characters of the value as `mask` gives it. */
export function findMatches(
  args: JsonValue,
  clauses: ClauseResult[],
  mask: (node: Selected) => Named,
  budget: Budget,
  scene: Scene,
): Match[] {
  const matches: Match[] = [];
  const keep = ({ path, spans }: Match): void => {
    const ends = spans.filter((_, index) => index < SPANS_PER_END || index >= spans.length - SPANS_PER_END);
    matches.push({ path, spans: ends.map(({ start, end }) => ({ start, end })) });
  };
  const add = (clause: ClauseResult, node: Selected): void => {
    const { path, value } = mask(typeof node.value === "string" ? node : { ...node, value: null });
    const spans = (typeof value === "string" && withinBudget(() => spansIn(value, clause, budget))) || [];
    keep({ path, spans });
    if (clause.op !== "risk" || clause.negate) return;
    for (const { location, spans } of locateRisks(mask(node).value, clause.value, scene, budget))
      if (matches.length < MAX_MATCHES) keep({ path: path + formatPath(location).slice(1), spans });
  };
  const search = (clause: ClauseResult): boolean => {
    const { walk } = compilePath(clause.path);
    let count = 0;
    // Of one value, the verdict has said already that it matches.
    const hasSeveral = walk(args, budget, () => ++count > 1);
    if (hasSeveral) budget.spend(STEPS_PER_SOURCE_CHARACTER * measureJson(clause.value).characters);
    const alone = hasSeveral ? compileClause({ ...clause, path: "$" } as Clause, true) : null;
    return walk(args, budget, (value, location) => {
      const matched = alone?.test(new ArgsReader(value, budget)) !== false;
      if (matched && !budget.isExhausted) add(clause, { value, location });
      return matches.length >= MAX_MATCHES;
    });
  };
  const matching = clauses.filter(({ result, on }) => result !== "false" && !on);
  matching.sort((a, b) => Number(PARSING.has(a.op)) - Number(PARSING.has(b.op)));
  withinBudget(() => matching.some(search));
  return matches;
}
