/** A number of any length. It is kept as text, so that a million digits cost no more than a string. */
export interface Decimal {
  sign: -1 | 0 | 1;
  /** Without zeros at either end, and so empty for zero. */
  digits: string;
  /** The power of ten of the first digit. */
  exponent: number;
}

const LITERAL = /^(-?)(\d*)\.?(\d*)(?:e([+-]?\d+))?$/i;

export function readDecimal(literal: string): Decimal {
  const [, minus, whole = "", fraction = "", power = "0"] = LITERAL.exec(literal) ?? [];
  const all = whole + fraction;
  if (all === "") throw new Error("Not a decimal number");
  const start = all.search(/[1-9]/);
  if (start < 0) return { sign: 0, digits: "", exponent: 0 };
  let end = all.length;
  while (all[end - 1] === "0") end--;
  const exponent = whole.length - start - 1 + Number(power);
  return { sign: minus ? -1 : 1, digits: all.slice(start, end), exponent };
}

/** In the notation that JavaScript has for a double. Stored hashes depend on it. */
export function formatDecimal({ sign, digits, exponent }: Decimal): string {
  if (sign === 0) return "0";
  const minus = sign < 0 ? "-" : "";
  const pointAfter = (count: number): string =>
    digits.length > count ? `${digits.slice(0, count)}.${digits.slice(count)}` : digits.padEnd(count, "0");
  if (exponent <= -7 || exponent >= 21)
    return `${minus}${pointAfter(1)}e${exponent < 0 ? "" : "+"}${exponent}`;
  return minus + (exponent < 0 ? `0.${"0".repeat(-exponent - 1)}${digits}` : pointAfter(exponent + 1));
}

/** Negative, zero or positive. It reads no more digits than the shorter number has. */
export function compareDecimals(left: Decimal, right: Decimal): number {
  if (left.sign !== right.sign) return left.sign - right.sign;
  if (left.exponent !== right.exponent) return left.sign * (left.exponent - right.exponent);
  if (left.digits === right.digits) return 0;
  return left.digits < right.digits ? -left.sign : left.sign;
}
