import type { Budget } from "../budget";
import { kindOf, NO_RUNE, placeBetween, type Program, type RuneKind } from "./program";

const STEPS_PER_CHARACTER = 0.5;
/** The class of a character past Latin-1 is searched for. */
const STEPS_PER_WIDE_CHARACTER = 4;
const STEPS_PER_EDGE = 80;
const STEPS_PER_INSTRUCTION = 3;
const STEPS_PER_THREAD = 12;
/** States are dropped once they have cost this much, which bounds their memory. */
const MAX_KEPT_STEPS = 1_000_000;
/**
 * An ordinary pattern has few edges, which are nearly always built already. So the first ones cost a tenth,
 * or a few hundred patterns would use up a budget on work that they do not do.
 */
const CHEAP_STEPS = 10_000;

interface State {
  threads: number[];
  before: RuneKind;
  /** By class of character. The last is for the end of the text. */
  edges: (Edge | undefined)[];
}

interface Edge {
  /** A boolean is the answer. */
  to: State | boolean;
  steps: number;
  paidInRound: number;
}

/**
 * Tells whether a text has a match, by a DFA that is built as it is needed. Its edges are kept between calls,
 * but each call pays for those it uses as if it had built them, so the count does not depend on earlier calls.
 */
export class Automaton {
  readonly #states = new Map<string, State>();
  #first: State | undefined;
  #keptSteps = 0;
  #payer = 0;
  #round = 0;
  #paidSteps = 0;

  constructor(private readonly program: Program) {}

  test(text: string, budget: Budget): boolean {
    if (this.#payer !== budget.id) this.#beginRound(budget);
    const { prefix, isAnchored, classes } = this.program;
    if (!isAnchored) budget.spend(text.length * STEPS_PER_CHARACTER);
    if (prefix !== "" && !isAnchored && !text.includes(prefix)) return false;

    let state: State | boolean = (this.#first ??= this.#stateOf([], "none"));
    const { latin1Class } = classes;
    let at = 0;
    let wide = 0;
    while (typeof state !== "boolean") {
      // Nearly all of a long text takes this loop: Latin-1, on edges that are paid for.
      for (const round = this.#round; at < text.length; at++) {
        const code = text.charCodeAt(at);
        const edge: Edge | undefined = code > 0xff ? undefined : state.edges[latin1Class[code] as number];
        if (edge === undefined || edge.paidInRound !== round || typeof edge.to === "boolean") break;
        state = edge.to;
      }
      const rune = at < text.length ? (text.codePointAt(at) as number) : NO_RUNE;
      at += rune > 0xffff ? 2 : 1;
      if (rune > 0xff && ++wide % 1024 === 0) budget.spend(1024 * STEPS_PER_WIDE_CHARACTER);
      const index = rune === NO_RUNE ? classes.numClasses : classes.runeClass(rune);
      const edge: Edge | undefined = state.edges[index];
      state = edge?.paidInRound === this.#round ? edge.to : this.#follow(state, index, rune, budget);
    }
    budget.spend((isAnchored ? at * STEPS_PER_CHARACTER : 0) + (wide % 1024) * STEPS_PER_WIDE_CHARACTER);
    return state;
  }

  #beginRound(budget: Budget): void {
    this.#payer = budget.id;
    this.#round++;
    this.#paidSteps = 0;
    if (this.#keptSteps <= MAX_KEPT_STEPS) return;
    this.#states.clear();
    this.#first = undefined;
    this.#keptSteps = 0;
  }

  #follow(state: State, index: number, rune: number, budget: Budget): State | boolean {
    const edge = (state.edges[index] ??= this.#build(state, rune));
    edge.paidInRound = this.#round;
    this.#paidSteps += edge.steps;
    budget.spend(this.#paidSteps <= CHEAP_STEPS ? edge.steps / 10 : edge.steps);
    if (this.#paidSteps <= MAX_KEPT_STEPS) return edge.to;
    this.#beginRound(budget);
    return typeof edge.to === "boolean" ? edge.to : this.#stateOf(edge.to.threads, edge.to.before);
  }

  #build({ threads, before }: State, rune: number): Edge {
    const { program } = this;
    const kind = kindOf(rune);
    const place = placeBetween(before, kind);
    const next: number[] = [];
    program.beginMove();
    const matches = [...threads, program.start].some((thread) => program.advance(thread, place, rune, next));
    const steps =
      STEPS_PER_EDGE +
      program.ran * STEPS_PER_INSTRUCTION +
      next.length * STEPS_PER_THREAD +
      program.classes.numClasses;
    this.#keptSteps += steps;
    const isOver = matches || rune === NO_RUNE || (program.isAnchored && next.length === 0);
    const to = isOver ? matches : this.#stateOf(next.sort(ascending), program.kindThatCounts(kind));
    return { to, steps, paidInRound: 0 };
  }

  #stateOf(threads: number[], before: RuneKind): State {
    const key = `${before} ${threads.join()}`;
    const state = this.#states.get(key) ?? {
      threads,
      before,
      edges: new Array<Edge | undefined>(this.program.classes.numClasses + 1),
    };
    this.#states.set(key, state);
    return state;
  }
}

function ascending(left: number, right: number): number {
  return left - right;
}
