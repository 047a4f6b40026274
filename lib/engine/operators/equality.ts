import { isJsonObject, type JsonValue } from "@/lib/base/json/value";
import { canonicalJson } from "@/lib/base/json/write";
import { asNumber, compareNumbers, isNumeric } from "./numbers";
import { foldCase, some, type Operator, type Test } from "./operator";

function equalsNumber(operand: JsonValue): Test {
  const wanted = asNumber(operand);
  return (argument) => {
    const number = asNumber(argument);
    return wanted === null || number === null ? null : compareNumbers(number, wanted) === 0;
  };
}

function equalsText(operand: string, ignoreCase: boolean): Test {
  const wanted = ignoreCase ? foldCase(operand) : operand;
  const numerically = equalsNumber(operand);
  return (argument) => {
    if (typeof argument !== "string") return numerically(argument);
    return (ignoreCase ? foldCase(argument) : argument) === wanted;
  };
}

/** A value of another type is unreadable, not unequal: the tool might well coerce it. */
function equals(operand: JsonValue, ignoreCase: boolean): Test {
  if (operand === null) throw new Error('needs a value; to match a missing argument, negate "exists"');
  if (typeof operand === "string") return equalsText(operand, ignoreCase);
  if (typeof operand === "boolean") {
    return (argument) => (typeof argument === "boolean" ? argument === operand : null);
  }
  if (isNumeric(operand)) return equalsNumber(operand);
  const sameType = Array.isArray(operand) ? Array.isArray : isJsonObject;
  const sameText = equalsText(canonicalJson(operand), ignoreCase);
  return (argument) => (sameType(argument) ? sameText(canonicalJson(argument)) : null);
}

export const eq: Operator = { compile: equals };

export const oneOf: Operator = {
  compile(operand, ignoreCase) {
    if (!Array.isArray(operand) || operand.length === 0)
      throw new Error("needs a list of one or more values");
    const tests = operand.map((item) => equals(item, ignoreCase));
    const oneByOne: Test = (argument) => some(tests, (test) => test(argument));
    if (!operand.every((item) => typeof item === "string")) return oneByOne;
    const texts = new Set(ignoreCase ? operand.map(foldCase) : operand);
    return (argument) =>
      typeof argument === "string"
        ? texts.has(ignoreCase ? foldCase(argument) : argument)
        : oneByOne(argument);
  },
};

export const contains: Operator = {
  compile(operand, ignoreCase) {
    const isElement = equals(operand, ignoreCase);
    const text = typeof operand === "string" || isNumeric(operand) ? operand.toString() : null;
    const needle = text !== null && ignoreCase ? foldCase(text) : text;
    return (argument) => {
      if (Array.isArray(argument)) return some(argument, (item) => item !== null && isElement(item));
      if (typeof argument !== "string" || needle === null) return null;
      return (ignoreCase ? foldCase(argument) : argument).includes(needle);
    };
  },
};
