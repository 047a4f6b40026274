import { expect, test } from "vitest";
import { hasInvisible, splitInvisible } from "./invisible";

test.each([
  0, 0xd, 0x1b, 0x85, 0xad, 0x200b, 0x2028, 0x2029, 0x202e, 0x2066, 0x3164, 0xd800, 0xfe0f, 0xfeff, 0xe0041,
])("code point %i is drawn apart", (codePoint) => {
  const text = String.fromCodePoint(codePoint);
  expect(hasInvisible(`a${text}b`)).toBe(true);
  expect(splitInvisible(`a${text}${text}b`)).toEqual([
    { text: "a" },
    { text, codePoint },
    { text, codePoint },
    { text: "b" },
  ]);
});

test("ordinary text in any script is visible", () => {
  expect(hasInvisible("db.write é 承認 שלום 🐋")).toBe(false);
});

test("line feeds and tabs are invisible in a name, and plain in a value", () => {
  expect(hasInvisible("a\n")).toBe(true);
  expect(splitInvisible("a\n\t🐋")).toEqual([{ text: "a\n\t🐋" }]);
});
