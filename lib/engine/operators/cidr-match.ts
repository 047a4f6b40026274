import { inCidr, readAddress, readCidr } from "@/lib/base/addresses/cidr";
import { stringifyJson } from "@/lib/base/json/write";
import type { Operator } from "./operator";

export const cidrMatch: Operator = {
  normalise: (operand) => (typeof operand === "string" ? operand.trim() : operand),
  compile(operand) {
    const range = typeof operand === "string" ? readCidr(operand) : null;
    if (!range)
      throw new Error(`needs a CIDR such as "10.0.0.0/8", and ${stringifyJson(operand)} is not one`);
    return (argument) => {
      const address = typeof argument === "string" ? readAddress(argument) : null;
      return address && inCidr(address, range);
    };
  },
};
