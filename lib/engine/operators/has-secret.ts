import { SANITIZE_PRESETS } from "@/lib/base/masking/sanitize-presets";
import { isUnreadJson, sanitize } from "../sanitize";
import type { Operator } from "./operator";
import { readTexts, trimTexts } from "./text-list";

const WANTED = `a kind of secret (${SANITIZE_PRESETS.join(", ")})`;
const STEPS_PER_VALUE = 300;

/** True where a `sanitize` rule with these presets would redact something, at any depth. */
export const hasSecret: Operator = {
  unreadable: "JSON text that cannot be searched",
  normalise: trimTexts,
  compile(operand) {
    const presets = readTexts(operand, WANTED).map((typed) => {
      const preset = SANITIZE_PRESETS.find((name) => name === typed.toLowerCase());
      if (!preset) throw new Error(`needs ${WANTED}, and ${JSON.stringify(typed)} is not one`);
      return preset;
    });
    return (argument, budget) => {
      budget.spend(STEPS_PER_VALUE + (typeof argument === "string" ? argument.length / 4 : 0));
      return isUnreadJson(argument) ? null : sanitize(argument, [{ presets, searches: [] }], budget).found;
    };
  },
};
