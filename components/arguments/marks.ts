import type { Part, Span } from "@/lib/engine/shown-args-schema";
import { isGap } from "@/lib/engine/shown-args-text";

export type Style = "matched" | "added" | "removed" | "keyword" | "string" | "literal";

export type Mark = Span & { style: Style };

/** Where the rule matched, in the text of a field that has no gaps. */
export function matchesIn(parts: Part[]): Mark[] {
  let end = 0;
  return parts.flatMap((part): Mark[] => {
    if (isGap(part)) return [];
    const start = end;
    end += part.text.length;
    return part.matched ? [{ start, end, style: "matched" }] : [];
  });
}

/** The marks of a stretch of the text, counted from its start. */
export function marksWithin(marks: Mark[], from: number, length: number): Mark[] {
  return marks.flatMap(({ start, end, style }) =>
    start < from + length && end > from
      ? [{ start: Math.max(start - from, 0), end: Math.min(end - from, length), style }]
      : [],
  );
}

/** Cuts a text wherever a mark starts or ends. Joined, the pieces are the text. */
export function splitAtMarks(
  text: string,
  marks: Mark[],
): { text: string; start: number; styles: Style[] }[] {
  const edges = [...new Set([0, text.length, ...marks.flatMap(({ start, end }) => [start, end])])];
  edges.sort((a, b) => a - b);
  const pieces = edges
    .slice(0, -1)
    .map((start, index) => ({ text: text.slice(start, edges[index + 1]), start, styles: [] as Style[] }));
  const indexAt = new Map(edges.map((edge, index) => [edge, index]));
  for (const { start, end, style } of marks)
    for (const piece of pieces.slice(indexAt.get(start), indexAt.get(end))) piece.styles.push(style);
  return pieces;
}
