import { textOf } from "@/lib/engine/shown-args-fields";
import type { ShownField } from "@/lib/engine/shown-args-schema";
import { marksWithin, matchesIn, type Mark } from "../marks";

export interface Line {
  /** In a patch, a `heading` says what becomes of a file, a `note` is other syntax, and a `stray` is in no hunk. */
  kind: "same" | "removed" | "added" | "heading" | "note" | "stray";
  text: string;
  marks: Mark[];
}

export const MASK = /\[redacted:\w+\]/;

/** Two masks may hide different values, so text with one equals nothing. */
export const isSame = (a: string, b: string): boolean => a === b && !MASK.test(a);

export const isChange = ({ kind }: Line): boolean => kind === "added" || kind === "removed";

export function linesOf(field: ShownField, kind: Line["kind"], keepsLast = false): Line[] {
  const matches = matchesIn(field.parts);
  const texts = textOf(field).split("\n");
  if (texts.at(-1) === "" && !keepsLast) texts.pop();
  let next = 0;
  return texts.map((text) => {
    const start = next;
    next += text.length + 1;
    return { kind, text, marks: marksWithin(matches, start, text.length) };
  });
}

export function linesOfFile(content: ShownField): Line[] {
  return linesOf(content, "added");
}

/** One line for the same text on both sides. */
export function unchanged(before: Line, after: Line | undefined): Line {
  return { ...before, kind: "same", marks: [...before.marks, ...(after?.marks ?? [])] };
}

/** A true diff that needs no library: all that lies between the common first and last lines is replaced. */
export function linesOfEdit(before: ShownField, after: ShownField): Line[] {
  const texts = [textOf(before), textOf(after)];
  // A line break that only one side ends in is a change, drawn as an empty line.
  const keepsLast = !texts.includes("") && !texts.every((text) => text.endsWith("\n"));
  const [removed, added] = [linesOf(before, "removed", keepsLast), linesOf(after, "added", keepsLast)];
  const shorter = Math.min(removed.length, added.length);
  const agreeAt = (at: number): boolean => isSame(removed.at(at)?.text ?? "", added.at(at)?.text ?? "");
  let [first, last] = [0, 0];
  while (first < shorter && agreeAt(first)) first++;
  while (first + last < shorter && agreeAt(-1 - last)) last++;
  return [
    ...removed.slice(0, first).map((line, index) => unchanged(line, added[index])),
    ...removed.slice(first, removed.length - last),
    ...added.slice(first, added.length - last),
    ...removed.slice(removed.length - last).map((line, index) => unchanged(line, added.at(index - last))),
  ];
}

/**
 * Whether only indents, blank lines, line endings and the widths of gaps differ. A blank that splits a word, or a
 * break that moves one to another line, is more: `/ tmp` is not `/tmp`.
 */
export function changesOnlyBlanks(lines: Line[]): boolean {
  const wordsOf = (text: string): string =>
    text
      .replace(/\r$/, "")
      .match(/[^ \t]+/g)
      ?.join(" ") ?? "";
  const side = (other: Line["kind"]): string =>
    lines.flatMap(({ kind, text }) => (kind !== other && wordsOf(text)) || []).join("\n");
  const changes = lines.filter(isChange);
  if (changes.length === 0 || changes.some(({ text }) => MASK.test(text))) return false;
  return side("added") === side("removed");
}
