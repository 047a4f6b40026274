import { measureJson } from "@/lib/base/json/measure";
import { isJsonObject, type JsonValue } from "@/lib/base/json/value";
import { canonicalJson } from "@/lib/base/json/write";
import type { Budget } from "../budget";
import { perCall } from "../per-call";
import { asNumber, isNumeric, numberIn, type Numeric } from "./numbers";
import { foldCase, some, type Operator, type Test } from "./operator";

const STEPS_PER_WRITTEN_VALUE = 30;
const STEPS_PER_WRITTEN_NAME = 100;
const SHORT_TEXT = 64;

function fold(text: string, budget: Budget): string {
  budget.spend(12 + text.length * (/[^ -~\s]/.test(text) ? 6 : 0.4));
  return foldCase(text);
}
const foldOnce = perCall(fold);

function folded(text: string, budget: Budget): string {
  return text.length > SHORT_TEXT ? foldOnce(text, budget) : fold(text, budget);
}

/** For each character searched. V8 skips ahead only for 7 characters or more, and by the last 250 of them. */
function stepsToFind(length: number): number {
  return length < 7 ? 0.5 : 0.25 + Math.max(0, length - 250) / 16;
}

function canonical(value: JsonValue, budget: Budget): string {
  const { values, names, characters } = measureJson(value);
  budget.spend(values * STEPS_PER_WRITTEN_VALUE + names * STEPS_PER_WRITTEN_NAME + characters);
  return canonicalJson(value);
}

/** Equal numbers have equal keys, since a number is exact only if no double can hold it. */
function keyOf(number: Numeric): number | string {
  return typeof number === "number" ? number : number.toString();
}

/**
 * Whether a value equals one of the operands. A value of another type than an operand is unreadable to it, not
 * unequal: the tool might well coerce it.
 */
function equalsAny(operands: JsonValue[], ignoreCase: boolean): Test {
  if (operands.includes(null)) throw new Error('needs a value; to match a missing argument, negate "exists"');
  const textSet = (texts: string[]): Set<string> => new Set(ignoreCase ? texts.map(foldCase) : texts);
  const strings = operands.filter((operand) => typeof operand === "string");
  const numerics = operands.filter(isNumeric);
  const numberLike = operands.flatMap((operand) => asNumber(operand) ?? []);
  const booleans = operands.filter((operand) => typeof operand === "boolean");
  const arrays = operands.filter(Array.isArray);
  const objects = operands.filter(isJsonObject);

  const texts = textSet(strings);
  const numbers = new Set(numerics.map(keyOf));
  const numbersOrNumericTexts = new Set(numberLike.map(keyOf));
  const flags = new Set(booleans);
  const containers = textSet([...arrays, ...objects].map(canonicalJson));
  const has = (set: Set<string>, text: string, budget: Budget): boolean => {
    budget.spend(text.length / 64);
    return set.has(ignoreCase ? folded(text, budget) : text);
  };
  const unequalIf = (comparable: number): false | null => (comparable === operands.length ? false : null);

  return (argument, budget) => {
    if (typeof argument === "string") {
      if (texts.size > 0 && has(texts, argument, budget)) return true;
      const number = numbers.size > 0 ? numberIn(argument, budget) : null;
      if (number === null) return unequalIf(strings.length);
      return numbers.has(keyOf(number)) || unequalIf(strings.length + numerics.length);
    }
    if (isNumeric(argument))
      return numbersOrNumericTexts.has(keyOf(argument)) || unequalIf(numberLike.length);
    if (typeof argument === "boolean") return flags.has(argument) || unequalIf(booleans.length);
    const { length } = Array.isArray(argument) ? arrays : objects;
    return (length > 0 && has(containers, canonical(argument, budget), budget)) || unequalIf(length);
  };
}

export const eq: Operator = { compile: (operand, ignoreCase) => equalsAny([operand], ignoreCase) };

export const oneOf: Operator = {
  compile(operand, ignoreCase) {
    if (!Array.isArray(operand) || operand.length === 0)
      throw new Error("needs a list of one or more values");
    return equalsAny(operand, ignoreCase);
  },
};

export const contains: Operator = {
  compile(operand, ignoreCase) {
    const isElement = equalsAny([operand], ignoreCase);
    const text = typeof operand === "string" || isNumeric(operand) ? operand.toString() : null;
    const needle = text !== null && ignoreCase ? foldCase(text) : text;
    const stepsPerCharacter = stepsToFind(needle?.length ?? 0);
    return (argument, budget) => {
      if (Array.isArray(argument)) {
        budget.spend(3 * argument.length);
        return some(argument, (item) => item !== null && isElement(item, budget));
      }
      if (typeof argument !== "string" || needle === null) return null;
      const haystack = ignoreCase ? folded(argument, budget) : argument;
      budget.spend(Math.max(0, haystack.length - needle.length) * stepsPerCharacter);
      return haystack.includes(needle);
    };
  },
};
