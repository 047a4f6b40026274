import { textOf } from "@/lib/engine/shown-args-fields";
import type { ShownField } from "@/lib/engine/shown-args-schema";
import { marksWithin, matchesIn, type Mark } from "../marks";

export interface Line {
  /** A `heading` names a file, and a `note` is any other line of a patch that is not the file's text. */
  kind: "same" | "removed" | "added" | "heading" | "note";
  text: string;
  marks: Mark[];
}

export const MASK = /\[redacted:\w+\]/;

/** Two masks may hide different values, so text with one equals nothing. */
export const isSame = (a: string, b: string): boolean => a === b && !MASK.test(a);

export const isChange = ({ kind }: Line): boolean => kind === "added" || kind === "removed";

function linesOf(field: ShownField, kind: Line["kind"], keepsLast = false): Line[] {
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

const SIGNS: Partial<Record<string, Line["kind"]>> = { "+": "added", "-": "removed", " ": "same" };
const HUNK = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;
const HEADING = /^\s*\*\*\* (?:Add File|Update File|Delete File|Move to):|^diff --git |^(?:rename|copy) to /;

/** Every line of a unified diff or of `apply_patch`'s format. A parser would drop those that it does not know. */
export function linesOfPatch(patch: ShownField): Line[] {
  const lines = linesOf(patch, "note");
  const isUnified = !/^\s*\*\*\* Begin Patch/.test(textOf(patch));
  const namesFiles = (at: number): boolean =>
    Boolean(lines[at]?.text.startsWith("--- ") && lines[at + 1]?.text.startsWith("+++ "));
  // Inside a hunk, "--- x" removes the line "-- x".
  let left = 0;
  return lines.map((line, at): Line => {
    const { text, marks } = line;
    const hunk = HUNK.exec(text);
    if (hunk) left = Number(hunk[1] ?? 1) + Number(hunk[2] ?? 1);
    if (HEADING.test(text) || (isUnified && left <= 0 && (namesFiles(at) || namesFiles(at - 1))))
      return { ...line, kind: "heading" };
    const kind = text === "" ? "same" : SIGNS[text.charAt(0)];
    if (!kind) return line;
    left -= kind === "same" ? 2 : 1;
    return { kind, text: text.slice(1), marks: marksWithin(marks, 1, text.length - 1) };
  });
}

/** Whether the removed and added lines differ in nothing else. */
export function changesOnlyBlanks(lines: Line[]): boolean {
  const side = (other: Line["kind"]): string =>
    lines.flatMap(({ kind, text }) => (kind === other ? [] : text.replace(/\s/g, ""))).join("");
  const changes = lines.filter(isChange);
  if (changes.length === 0 || changes.some(({ text }) => MASK.test(text))) return false;
  return side("added") === side("removed");
}
