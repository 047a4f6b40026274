import type { Part } from "@/lib/engine/shown-args-schema";
import { isGap, markSpans, shorten } from "@/lib/engine/shown-args-text";
import { isChange, type Line } from "./lines";

const CONTEXT_LINES = 2;
/** What a folded diff shows of its start and of its end, in rows of about a phone's width. */
const ROWS_PER_EDGE = 14;
const CHARACTERS_PER_ROW = 60;
const MAX_HEADINGS = 40;
const LINE_CHARACTERS = 400;
const CHANGES_PER_LINE = 4;

/** Lines that are folded away. */
export interface Fold {
  lines: number;
  changed: number;
  headings: number;
}

/** A long line keeps its ends, its first changes and what the rule matched. */
export function foldLine({ text, marks }: Line): Part[] {
  if (text.length <= LINE_CHARACTERS) return [{ text }];
  const kept = marks.filter(({ style }, index) => style === "matched" || index < CHANGES_PER_LINE);
  const parts = markSpans(
    text,
    kept.toSorted((a, b) => a.start - b.start),
  );
  return shorten(parts, LINE_CHARACTERS).map((part) => (isGap(part) ? part : { text: part.text }));
}

export function hidesText(rows: (Line | Fold)[]): boolean {
  return rows.some((row) => "lines" in row || foldLine(row).some(isGap));
}

/** Whether it hides more than unchanged lines. */
export function hidesChanges(rows: (Line | Fold)[]): boolean {
  return rows.some((row) => ("lines" in row ? row.changed > 0 : row.text.length > LINE_CHARACTERS));
}

function edgeOf(lines: Line[]): Line[] {
  const rowsOf = ({ text }: Line): number =>
    Math.ceil(Math.min(text.length, LINE_CHARACTERS) / CHARACTERS_PER_ROW);
  let room = ROWS_PER_EDGE;
  return lines.filter((line) => (room -= Math.max(1, rowsOf(line))) >= 0);
}

/** Folds unchanged lines, then the middle of what is left. Files' names and what the rule matched stay. */
export function foldLines(lines: Line[]): (Line | Fold)[] {
  const isNearChange = (at: number): boolean =>
    lines.slice(Math.max(0, at - CONTEXT_LINES), at + CONTEXT_LINES + 1).some(isChange);
  const telling = lines.filter((line, at) => line.kind !== "same" || isNearChange(at));
  const kept = new Set([
    ...edgeOf(telling),
    ...edgeOf(telling.toReversed()),
    ...lines.filter(({ kind }) => kind === "heading").slice(0, MAX_HEADINGS),
    ...lines.filter(({ marks }) => marks.some(({ style }) => style === "matched")).slice(0, MAX_HEADINGS),
  ]);
  const rows: (Line | Fold)[] = [];
  for (const [at, line] of lines.entries()) {
    const isAlone = [lines[at - 1], lines[at + 1]].every((next) => !next || kept.has(next));
    // A fold's own row would take as much room.
    if (kept.has(line) || isAlone) {
      rows.push(line);
      continue;
    }
    const last = rows.at(-1);
    const fold = last && "lines" in last ? last : { lines: 0, changed: 0, headings: 0 };
    if (fold !== last) rows.push(fold);
    fold.lines++;
    fold.changed += Number(line.kind !== "same");
    fold.headings += Number(line.kind === "heading");
  }
  return rows;
}
