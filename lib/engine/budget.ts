import { measureJson } from "@/lib/base/json/measure";
import type { JsonValue } from "@/lib/base/json/value";

/** Steps for each character of a call's arguments. A step is roughly 10 ns of work. */
const STEPS_PER_CHARACTER = { verdict: 128, shownValues: 40, shownMatches: 40 };
/** Smaller arguments count as the first size, and larger ones as the second. */
const LEAST_SIZE = 16 * 1024;
const GREATEST_SIZE = 1024 * 1024;

/** The parts are kept apart so that a call which is held for being too costly can still be shown. */
export type BudgetPart = keyof typeof STEPS_PER_CHARACTER;

/** This share of the greatest budget is 262,144 steps for the verdict. */
export const QUICK_SHARES = 512;

export class OverBudget extends Error {}
/** One instance: a stack trace for each of a thousand clauses would itself be work. */
const OVER_BUDGET = new OverBudget("The work limit was met");

let lastId = 0;

/**
 * The work that one call may cause. It is counted and never timed, and no count may depend on what an earlier
 * call left in a cache: the same call under the same policy always gets the same verdict.
 */
export class Budget {
  /** Lets a cache tell one call from the next without keeping its arguments alive. */
  readonly id = ++lastId;
  #kept: Map<symbol, unknown> | undefined;
  #spent = 0;
  #limit: number;
  #isSized = false;
  #description: string | undefined;
  #wasMet = false;

  /** `shares`: how many such budgets together get no more than one call of the greatest size. */
  constructor(
    private readonly args: JsonValue,
    private readonly part: BudgetPart = "verdict",
    private readonly shares = 1,
  ) {
    this.#limit = this.#limitFor(0);
  }

  get spent(): number {
    return this.#spent;
  }

  /** Few calls need more than the least budget, so the arguments are measured only then. */
  get limit(): number {
    if (!this.#isSized) {
      const { values, names, characters } = measureJson(this.args);
      this.#limit = this.#limitFor(2 * (values + names) + characters);
      this.#isSized = true;
    }
    return this.#limit;
  }

  get isExhausted(): boolean {
    return this.#spent > this.#limit && this.#spent > this.limit;
  }

  /** If not, a greater budget would have given the same result. */
  get wasMet(): boolean {
    return this.#wasMet || this.isExhausted;
  }

  /** Throws `OverBudget` if the steps do not fit, and from then on. */
  spend(steps: number): void {
    this.#spent += steps;
    if (this.isExhausted) throw OVER_BUDGET;
  }

  /** Like `spend`, but steps that do not fit are not counted, so that smaller work can still be done. */
  spendIfAffordable(steps: number): void {
    const total = this.#spent + steps;
    if (total > this.#limit && total > this.limit) {
      this.#wasMet = true;
      throw OVER_BUDGET;
    }
    this.#spent = total;
  }

  /** Work that has been paid for, kept under a name for as long as the budget lasts. */
  kept<T>(name: symbol, create: () => T): T {
    this.#kept ??= new Map();
    if (!this.#kept.has(name)) this.#kept.set(name, create());
    return this.#kept.get(name) as T;
  }

  describeLimit(): string {
    return (this.#description ??= `the work limit of ${String(this.limit).replace(/\B(?=(\d{3})+$)/g, ",")} steps for this call`);
  }

  #limitFor(size: number): number {
    const counted = Math.min(Math.max(size, LEAST_SIZE), GREATEST_SIZE / this.shares);
    return Math.floor(STEPS_PER_CHARACTER[this.part] * counted);
  }
}

/** What `work` gives, or undefined if it runs out of budget. */
export function withinBudget<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof OverBudget) return undefined;
    throw error;
  }
}
