import { inCidr, readAddress, readCidr } from "@/lib/base/addresses/cidr";
import { stringifyJson } from "@/lib/base/json/write";
import { perCall } from "../per-call";
import type { Operator } from "./operator";

const MAX_ADDRESS_LENGTH = 64;
const STEPS_PER_READING = 400;
const STEPS_PER_RANGE = 10;

const addressIn = perCall((text, budget) => {
  if (text.length > MAX_ADDRESS_LENGTH) return null;
  budget.spend(STEPS_PER_READING * (text.includes(":") ? 3 : 1));
  return readAddress(text);
});

export const cidrMatch: Operator = {
  normalise: (operand) => (typeof operand === "string" ? operand.trim() : operand),
  compile(operand) {
    const range = typeof operand === "string" ? readCidr(operand) : null;
    if (!range)
      throw new Error(`needs a CIDR such as "10.0.0.0/8", and ${stringifyJson(operand)} is not one`);
    return (argument, budget) => {
      budget.spend(STEPS_PER_RANGE);
      const address = typeof argument === "string" ? addressIn(argument, budget) : null;
      return address && inCidr(address, range);
    };
  },
};
