import { splitInvisible } from "@/lib/base/masking/invisible";

const escape = (text: string): string =>
  text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** An agent's text on one line, with nothing in it that a terminal would obey or hide. JSON stays valid JSON. */
export function printable(text: string): string {
  const visible = splitInvisible(text).map((part) =>
    part.codePoint === undefined ? part.text : escape(String.fromCodePoint(part.codePoint)),
  );
  return visible.join("").replace(/[\n\t\r]/g, escape);
}
