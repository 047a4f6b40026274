import { compareDecimals, readDecimal, type Decimal } from "@/lib/base/json/decimal";
import { ExactNumber, readNumber, type JsonValue } from "@/lib/base/json/value";
import { perCall } from "../per-call";
import type { Operator } from "./operator";

export type Numeric = number | ExactNumber;

const PLAIN_DECIMAL = /^-?\d+(?:\.\d+)?$/;
const STEPS_PER_READING = 60;

export function isNumeric(value: JsonValue): value is Numeric {
  return typeof value === "number" || value instanceof ExactNumber;
}

/** A number, or plain decimal text read as one. */
export function asNumber(value: JsonValue): Numeric | null {
  if (isNumeric(value)) return value;
  return typeof value === "string" && PLAIN_DECIMAL.test(value) ? readNumber(value) : null;
}

/** `asNumber` for an argument's text. */
export const numberIn = perCall((text, budget) => {
  budget.spend(STEPS_PER_READING + 2 * text.length);
  return asNumber(text);
});

function decimalOf(number: Numeric): Decimal {
  return typeof number === "number" ? readDecimal(String(number)) : number.toDecimal();
}

/** Negative, zero or positive, without rounding either side. */
export function compareNumbers(left: Numeric, right: Numeric): number {
  if (typeof left === "number" && typeof right === "number") return left - right;
  return compareDecimals(decimalOf(left), decimalOf(right));
}

function comparison(holds: (order: number) => boolean): Operator {
  return {
    normalise: (operand) => (typeof operand === "string" ? operand.trim() : operand),
    compile(operand) {
      const bound = asNumber(operand);
      if (bound === null) throw new Error("needs a number, such as 100 or 19.99");
      const exactSteps = STEPS_PER_READING + bound.toString().length / 16;
      return (argument, budget) => {
        const number = typeof argument === "string" ? numberIn(argument, budget) : asNumber(argument);
        if (number === null) return null;
        if (typeof number !== "number" || typeof bound !== "number") budget.spend(exactSteps);
        return holds(compareNumbers(number, bound));
      };
    },
  };
}

export const gt = comparison((order) => order > 0);
export const gte = comparison((order) => order >= 0);
export const lt = comparison((order) => order < 0);
export const lte = comparison((order) => order <= 0);
