import { Automaton } from "../patterns/automaton";
import { compileProgram } from "../patterns/program";
import type { Operator } from "./operator";

const MAX_PATTERN_LENGTH = 2000;

export const regex: Operator = {
  compile(operand, ignoreCase) {
    if (typeof operand !== "string" || operand.length > MAX_PATTERN_LENGTH) {
      throw new Error(`needs a pattern, as text of at most ${MAX_PATTERN_LENGTH} characters`);
    }
    try {
      const pattern = new Automaton(compileProgram(operand, ignoreCase));
      return (argument, budget) => (typeof argument === "string" ? pattern.test(argument, budget) : null);
    } catch (error) {
      const problem = `needs an RE2 pattern, and ${JSON.stringify(operand)} is not one`;
      throw new Error(`${problem}: ${(error as Error).message}`, { cause: error });
    }
  },
};
