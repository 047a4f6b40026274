import { textOf } from "@/lib/engine/shown-args-fields";
import type { ShownField } from "@/lib/engine/shown-args-schema";
import { marksWithin } from "../marks";
import { linesOf, type Line } from "./lines";

type Kind = Line["kind"];

const SIGNS: Partial<Record<string, Kind>> = { "+": "added", "-": "removed", " ": "same", "": "same" };

const HUNK = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;
const GIT_HEADING =
  /^(?:diff |Index: |(?:rename|copy) (?:from|to) |(?:new|deleted) file mode |(?:old|new) mode )/;
const GIT_NOTE = /^(?:index [\da-f]+\.\.|(?:dis)?similarity index |\\ |={10,}\r?$|\r?$)/;

const CODEX_HEADING = /^\s*\*\*\* (Add File|Update File|Delete File|Move to):/;
const CODEX_NOTE = /^(?:@@|\*\*\* (?:Begin Patch|End Patch|End of File)\s*$)/;

function kindsOfUnified(texts: string[]): Kind[] {
  const namesFiles = (at: number): boolean =>
    Boolean(texts[at]?.startsWith("--- ") && texts[at + 1]?.startsWith("+++ "));
  // The lines that the hunk has yet to give of each side. Without counts, it runs to the next heading.
  let [before, after] = [0, 0];
  let headingEnds = -1;
  return texts.map((text, at) => {
    if (text.startsWith("@@")) {
      const hunk = HUNK.exec(text);
      [before, after] = hunk ? [Number(hunk[1] ?? 1), Number(hunk[2] ?? 1)] : [Infinity, Infinity];
      return "note";
    }
    // Inside a hunk, "--- x" removes the line "-- x", unless the hunk breaks off there.
    const breaksOff = texts[at + 2]?.startsWith("@@") && before + after > 2;
    if (namesFiles(at) && (before === 0 || after === 0 || breaksOff)) headingEnds = at + 1;
    if (at <= headingEnds || GIT_HEADING.test(text)) {
      [before, after] = [0, 0];
      return "heading";
    }
    const kind = SIGNS[text.charAt(0)];
    const [takesBefore, takesAfter] = [Number(kind !== "added"), Number(kind !== "removed")];
    if (!kind || before < takesBefore || after < takesAfter) return GIT_NOTE.test(text) ? "note" : "stray";
    before -= takesBefore;
    after -= takesAfter;
    return kind;
  });
}

function kindsOfCodex(texts: string[]): Kind[] {
  let action: string | undefined;
  return texts.map((text) => {
    const heading = CODEX_HEADING.exec(text);
    if (heading || text.startsWith("*** End Patch")) action = heading?.[1];
    if (heading) return "heading";
    if (CODEX_NOTE.test(text)) return "note";
    const kind = SIGNS[text.charAt(0)];
    const belongs = action === "Add File" ? kind === "added" : action && action !== "Delete File";
    return kind && belongs ? kind : text.trim() === "" ? "note" : "stray";
  });
}

/**
 * Every line of a unified diff or of `apply_patch`'s format. A parser would drop those that it does not know. One tool
 * skips a line outside a hunk and another applies it, so it is drawn as neither a change nor context.
 */
export function linesOfPatch(patch: ShownField): Line[] {
  const lines = linesOf(patch, "stray");
  const read = /^\s*\*\*\* Begin Patch/.test(textOf(patch)) ? kindsOfCodex : kindsOfUnified;
  const kinds = read(lines.map(({ text }) => text));
  return lines.map(({ text, marks }, at) => {
    const kind = kinds[at] ?? "stray";
    return kind === SIGNS[text.charAt(0)]
      ? { kind, text: text.slice(1), marks: marksWithin(marks, 1, text.length - 1) }
      : { kind, text, marks };
  });
}
