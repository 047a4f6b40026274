/** A JSON number's text, or why the typed text is none. */
export type ReadNumber = { literal: string } | { problem: string };

const PLAIN = /^(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?$/i;
/** 1,234 and 1.234 are each a thousand in one country and a fraction in another. */
const EITHER = /^([1-9]\d{0,2})[.,](\d{3})$/;
const DECIMAL_COMMA = /^(\d*),(\d+)$/;
/** Thousands, or lakhs, with one mark between them, and a different one before any fraction. */
const GROUPED = /^([1-9]\d{0,2}([,. '])(?:\d{3}\2)*\d{3}|[1-9]\d?(,)(?:\d{2},)+\d{3})(?:(?!\2\3)[.,](\d+))?$/;

function inPlainCharacters(typed: string): string {
  return typed
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .replace(/\s+/g, " ")
    .replace(/[\u2212\u2013]/g, "-")
    .replace(/\u2019/g, "'")
    .trim();
}

/** Reads an amount as people write it, and guesses at nothing. */
export function readTypedNumber(typed: string): ReadNumber {
  const [, sign = "", text = ""] = /^(?:\+|(-))? ?(.*)$/.exec(inPlainCharacters(typed)) ?? [];
  const [, whole, rest] = EITHER.exec(text) ?? [];
  if (whole) {
    const [large, small] = [`${sign}${whole}${rest}`, `${sign}${whole}.${rest}0`];
    return { problem: `This can be read in two ways. Write ${large} or ${small}.` };
  }
  if (PLAIN.test(text)) return { literal: sign + text };
  if (DECIMAL_COMMA.test(text)) return { literal: sign + text.replace(",", ".") };
  const [, groups, , , fraction] = GROUPED.exec(text) ?? [];
  if (groups) return { literal: `${sign}${groups.replace(/\D/g, "")}${fraction ? `.${fraction}` : ""}` };
  // The tool may count in cents, so $50 need not be 50.
  if (/\d/.test(text) && /[\p{Sc}\p{L}%]/u.test(text))
    return { problem: "Write only the number, in the same unit as the original." };
  return { problem: "Write a number, such as 1250 or 12.50." };
}
