import Big from "big.js";
import { ExactNumber, readNumber, type JsonValue } from "@/lib/base/json/value";
import type { Operator } from "./operator";

type Numeric = number | ExactNumber;

const PLAIN_DECIMAL = /^-?\d+(?:\.\d+)?$/;

export function isNumeric(value: JsonValue): value is Numeric {
  return typeof value === "number" || value instanceof ExactNumber;
}

/** A number, or plain decimal text read as one. */
export function asNumber(value: JsonValue): Numeric | null {
  if (isNumeric(value)) return value;
  return typeof value === "string" && PLAIN_DECIMAL.test(value) ? readNumber(value) : null;
}

/** Negative, zero or positive, without rounding either side. */
export function compareNumbers(left: Numeric, right: Numeric): number {
  if (typeof left === "number" && typeof right === "number") return left - right;
  return new Big(left.toString()).cmp(right.toString());
}

function comparison(holds: (order: number) => boolean): Operator {
  return {
    normalise: (operand) => (typeof operand === "string" ? operand.trim() : operand),
    compile(operand) {
      const bound = asNumber(operand);
      if (bound === null) throw new Error("needs a number, such as 100 or 19.99");
      return (argument) => {
        const number = asNumber(argument);
        return number === null ? null : holds(compareNumbers(number, bound));
      };
    },
  };
}

export const gt = comparison((order) => order > 0);
export const gte = comparison((order) => order >= 0);
export const lt = comparison((order) => order < 0);
export const lte = comparison((order) => order <= 0);
