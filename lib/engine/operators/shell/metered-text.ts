import type { Budget } from "../../budget";

const STEPS_PER_READ = 3;
/** Reads are paid for in batches, since there are several for each character. */
const BATCH_STEPS = 1000;
const LESS_THAN = 60;

export function countOf(text: string, part: string): number {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) count++;
  return count;
}

/**
 * A text for the parser that charges for being read: unbash can read an unclosed `$(` hundreds of times.
 * It is no subclass of `String`, because declaring one makes V8 slower at every string method in the process.
 */
export function meteredText(text: string, budget: Budget): string {
  // At each here-document, the parser goes through those that are still waiting for their bodies.
  const stepsPerLessThan = STEPS_PER_READ + countOf(text, "<<") / 8;
  let unpaid = 0;
  const charge = (steps: number): void => {
    unpaid += steps;
    if (unpaid < BATCH_STEPS) return;
    budget.spend(unpaid);
    unpaid = 0;
  };
  return Object.assign(Object(text) as string, {
    charCodeAt(index: number): number {
      const code = text.charCodeAt(index);
      charge(code === LESS_THAN ? stepsPerLessThan : STEPS_PER_READ);
      return code;
    },
    indexOf(part: string, from = 0): number {
      const found = text.indexOf(part, from);
      charge(STEPS_PER_READ + Math.max(0, (found < 0 ? text.length : found) - from) / 32);
      return found;
    },
    slice(start?: number, end?: number): string {
      charge(STEPS_PER_READ);
      return text.slice(start, end);
    },
  });
}
