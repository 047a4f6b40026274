import fc from "fast-check";
import { expect, test } from "vitest";
import { toField } from "@/lib/engine/shown-args-fields";
import { foldLine, foldLines, hidesChanges } from "./fold";
import { changesOnlyBlanks, linesOfEdit } from "./lines";
import { linesOfPatch } from "./patch";
import { alignLines, markWords } from "./refine";

const SIGNS = { same: " ", removed: "-", added: "+", heading: "#", note: "@", stray: "?" };
const field = (value, spans = []) => toField({ path: "$", value }, [{ path: "$", spans }]);
const coarse = (before, after) => linesOfEdit(field(before), field(after));
const fine = (before, after) => markWords(alignLines(coarse(before, after)));
const numbered = (count, word = "line") => Array.from({ length: count }, (_, n) => `${word} ${n}`).join("\n");
const draw = (rows) =>
  rows.map(({ kind, text, marks, lines, changed }) => {
    if (lines) return `${lines} folded, ${changed} changed`;
    const bracket = (all, { start, end }) =>
      `${all.slice(0, start)}«${all.slice(start, end)}»${all.slice(end)}`;
    return SIGNS[kind] + marks.reduceRight(bracket, text);
  });

test.each([
  ["a\nx = 1\nb\n", "a\nx = 2\nb\n", [" a", "-x = «1»", "+x = «2»", " b"]],
  ["a\nb\nc", "A\nb\nC", ["-«a»", "+«A»", " b", "-«c»", "+«C»"]],
  ["", "a\n", ["+a"]],
  ["a", "a ", ["-a", "+a« »"]],
  ["\ta", "  a", ["-«\t»a", "+«  »a"]],
  ["a\r\n", "a\n", ["-a«\r»", "+a"]],
  ["a\n", "a", [" a", "-"]],
  ["🐋", "🐳", ["-«🐋»", "+«🐳»"]],
  ["k=[redacted:jwt]", "k=[redacted:jwt]", ["-k=«[redacted:jwt]»", "+k=«[redacted:jwt]»"]],
])("%j to %j", (before, after, expected) => expect(draw(fine(before, after))).toEqual(expected));

test("with and without the library, a diff spells both texts", () => {
  const text = fc
    .array(fc.constantFrom("a", "b", " ", "", "-a"), { maxLength: 8 })
    .map((all) => `${all.join("\n")}.`);
  const property = fc.property(text, text, (before, after) => {
    for (const lines of [coarse(before, after), fine(before, after)]) {
      const without = (other) => lines.flatMap(({ kind, text }) => (kind === other ? [] : text)).join("\n");
      expect([without("added"), without("removed")]).toEqual([before, after]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("texts that differ too much stay one removal and one addition", () => {
  const [before, after] = [`${numbered(400)}\nsame\nx`, `${numbered(400, "row")}\nsame\ny`];
  expect(fine(before, after)).toEqual(coarse(before, after));
});

test.each([
  ["a b", "a  b\n", true],
  ["\ta\r\nb", "  a\n\nb ", true],
  ["rm -r /tmp", "rm -r / tmp", false],
  ["# a\nb", "# a b", false],
  ["a b", "a\u00a0b", false],
  ["a b", "a c", false],
  ["a\nb", "b\na", false],
  ["[redacted:jwt]", " [redacted:jwt]", false],
])("%j to %j changes only whitespace: %s", (before, after, expected) =>
  expect(changesOnlyBlanks(coarse(before, after))).toBe(expected),
);

test.each([
  ["--- a/f\n+++ b/f\n@@ -1 +1 @@\n--- x\n+++ y\n--- a/g\n+++ b/g\n", "##@-+##"],
  ["diff --git a/f b/f\nnew mode 100755\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n\\ No newline\nstray", "##@ -+@?"],
  ["@@ -1 +1 @@\n-a\n+b\n+c\n --- a/g\n +++ b/g\n @@ -1 +1 @@\n -d\n +e", "@-+??????"],
  ["@@ -1,9 +1,9 @@\n-a\n--- a/g\n+++ b/g\n@@ -1 +1 @@\n--- x\n+++ y\n@@ -5,0 +6 @@\n+z", "@-##@-+@+"],
  ["@@\n a\n-b\n+c\n *** Delete File: d\n--- a/g\n+++ b/g\n@@\n+e", "@ -+ ##@+"],
  ["diff --git a/f b/g\nsimilarity index 100%\nrename from f\nrename to g", "#@##"],
  ["*** Begin Patch\n a\n*** Add File: f\n+b\n c\n*** Delete File: g\n+d\n*** End Patch\n e", "@?#+?#?@?"],
  ["*** Begin Patch\n*** Delete File: a\n*** Update File: b\n@@ f\n--- x\n+++ y\n*** End Patch", "@##@-+@"],
])("no line of the patch %j is lost", (patch, kinds) => {
  const lines = linesOfPatch(field(patch));
  expect(lines.map(({ kind }) => SIGNS[kind]).join("")).toBe(kinds);
  const written = lines.map(({ kind, text }) => (/heading|note|stray/.test(kind) ? "" : SIGNS[kind]) + text);
  expect(written.join("\n")).toBe(patch.trimEnd());
});

test("folding keeps what is near a change, and counts the rest", () => {
  const rows = foldLines(fine(numbered(20), numbered(20).replace("line 10", "line ten")));
  expect(draw(rows)).toEqual([
    ...["8 folded, 0 changed", " line 8", " line 9", "-line «10»"],
    ...["+line «ten»", " line 11", " line 12", "7 folded, 0 changed"],
  ]);
});

test("a long patch keeps its files' names and what the rule matched", () => {
  const added = numbered(100, "+line");
  const patch = `*** Begin Patch\n*** Add File: a\n${added}\n*** Add File: b\n${added}\n+rm x\n${added}`;
  const start = patch.indexOf("rm x");
  const rows = draw(foldLines(linesOfPatch(field(patch, [{ start, end: start + 2 }]))));
  expect(rows.slice(14, -14)).toEqual([
    ...["88 folded, 88 changed", "#*** Add File: b", "100 folded, 100 changed"],
    ...["+«rm» x", "86 folded, 86 changed"],
  ]);
});

test("a fold says when it hides whole files", () => {
  const rows = foldLines(linesOfPatch(field(`*** Begin Patch\n${numbered(100, "*** Delete File:")}`)));
  expect(rows.filter((row) => "lines" in row)).toEqual([{ lines: 46, changed: 46, headings: 46 }]);
  expect(hidesChanges(rows)).toBe(true);
});

test("a long line keeps the change in its middle", () => {
  const filler = "word ".repeat(100);
  const parts = foldLine(fine(`${filler}old ${filler}`, `${filler}new ${filler}`)[1]);
  expect(parts.map((part) => part.text ?? "…").join("")).toMatch(/^word.*….* new .*….*word $/);
  expect(parts.reduce((sum, part) => sum + (part.left_out ?? part.text.length), 0)).toBe(1004);
});
