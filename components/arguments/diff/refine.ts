import { diffArrays } from "diff";
import type { Mark } from "../marks";
import { isChange, isSame, MASK, unchanged, type Line } from "./lines";

/** Past these, a change stays as coarse as it came. They bound the work by count, not by the clock. */
const MAX_LINE_EDITS = 200;
const MAX_WORD_EDITS = 120;
const MAX_WORDS = 1500;

const WORDS = new RegExp(`${MASK.source}|[\\p{L}\\p{N}\\p{M}_]+|[^]\\p{M}*`, "gu");

/** Rewrites each run of removed lines that added lines follow. */
function mapReplacements(lines: Line[], rewrite: (removed: Line[], added: Line[]) => Line[]): Line[] {
  const runs: Line[][] = [];
  for (const [index, line] of lines.entries()) {
    const previous = lines[index - 1]?.kind;
    const continues = previous === "removed" ? isChange(line) : previous === "added" && line.kind === "added";
    if (continues) runs.at(-1)?.push(line);
    else runs.push([line]);
  }
  return runs.flatMap((run) => {
    const turn = run.findIndex(({ kind }) => kind === "added");
    return turn > 0 ? rewrite(run.slice(0, turn), run.slice(turn)) : run;
  });
}

/** Draws once the lines that both sides of a change have. */
export function alignLines(lines: Line[]): Line[] {
  return mapReplacements(lines, (removed, added) => {
    const changes = diffArrays(removed, added, {
      comparator: (a, b) => isSame(a.text, b.text),
      maxEditLength: MAX_LINE_EDITS,
    });
    if (!changes) return [...removed, ...added];
    return changes.flatMap((change) => {
      const before = change.added ? [] : removed.splice(0, change.count);
      const after = change.removed ? [] : added.splice(0, change.count);
      if (change.added || change.removed) return [...before, ...after];
      return before.map((line, index) => unchanged(line, after[index]));
    });
  });
}

interface Word {
  text: string;
  start: number;
  line: Line;
}

const wordsOf = (lines: Line[]): Word[] =>
  lines.flatMap((line) =>
    Array.from(line.text.matchAll(WORDS), (word) => ({ text: word[0], start: word.index, line })),
  );

/** Marks the words and blanks that differ between replaced lines. It adds and drops no line. */
export function markWords(lines: Line[]): Line[] {
  return mapReplacements(lines, (removed, added) => {
    const [before, after] = [wordsOf(removed), wordsOf(added)];
    const changes =
      before.length + after.length <= MAX_WORDS &&
      diffArrays(before, after, {
        comparator: (a, b) => isSame(a.text, b.text),
        maxEditLength: MAX_WORD_EDITS,
      });
    const found = new Map<Line, Mark[]>([...removed, ...added].map((line) => [line, []]));
    for (const change of changes || []) {
      if (!change.added && !change.removed) continue;
      for (const { text, start, line } of change.value) {
        const marks = found.get(line) ?? [];
        const last = marks.at(-1);
        if (last?.end === start) last.end += text.length;
        else marks.push({ start, end: start + text.length, style: change.added ? "added" : "removed" });
      }
    }
    return Array.from(found, ([line, marks]) => ({ ...line, marks: [...line.marks, ...marks] }));
  });
}
