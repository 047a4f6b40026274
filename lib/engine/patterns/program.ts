import { LRUCache } from "lru-cache";
import { RE2JS } from "re2js";

// re2js compiles the patterns, and the files beside this one run them. Its own matchers cannot be counted or
// stopped, and one of their steps can cost a thousand times as much as another.

interface Instruction {
  op: number;
  out: number;
  arg: number;
  matchRune(rune: number): boolean;
}

/** The operations of re2js's `Inst`. Those from `RUNE` on consume a character. */
const OP = {
  ALT: 1,
  ALT_MATCH: 2,
  CAPTURE: 3,
  EMPTY_WIDTH: 4,
  MATCH: 6,
  NOP: 7,
  RUNE: 8,
  ANY: 10,
  ANY_NOT_NL: 11,
};
/** What re2js's `EMPTY_WIDTH` instruction can require of a place. */
const AT = { LINE_START: 1, LINE_END: 2, TEXT_START: 4, TEXT_END: 8, BOUNDARY: 16, NO_BOUNDARY: 32 };
const LINE_FEED = 10;
const MAX_PREFIX_LENGTH = 32;

/** `placeBetween` gives a number below this. */
export const PLACES = 64;

/** Stands for a character before the start of a text, or after its end. */
export const NO_RUNE = -1;

/** All that `^`, `$` and `\b` can tell about a character. */
export type RuneKind = "none" | "lineFeed" | "word" | "other";

export function kindOf(rune: number): RuneKind {
  if (rune === NO_RUNE) return "none";
  if (rune === LINE_FEED) return "lineFeed";
  const lower = rune | 32;
  return (lower >= 97 && lower <= 122) || (rune >= 48 && rune <= 57) || rune === 95 ? "word" : "other";
}

/** The conditions that hold between two characters. */
export function placeBetween(before: RuneKind, after: RuneKind): number {
  let place = (before === "word") === (after === "word") ? AT.NO_BOUNDARY : AT.BOUNDARY;
  if (before === "none") place |= AT.TEXT_START | AT.LINE_START;
  if (before === "lineFeed") place |= AT.LINE_START;
  if (after === "none") place |= AT.TEXT_END | AT.LINE_END;
  if (after === "lineFeed") place |= AT.LINE_END;
  return place;
}

/** A compiled RE2 pattern. A thread is the index of the instruction that it runs next. */
export class Program {
  readonly start: number;
  /** Every match starts with this text. */
  readonly prefix: string;
  /** It can match only at the start of a text. */
  readonly isAnchored: boolean;
  readonly #re2: ReturnType<RE2JS["re2"]>;
  readonly #instructions: Instruction[];
  /** The move in which each instruction last ran. */
  readonly #ranIn: Float64Array;
  /** Every condition that an instruction asks about. */
  readonly #conditions: number;
  #move = 0;
  /** How many instructions have run since `beginMove`. */
  ran = 0;

  constructor(source: string, ignoreCase: boolean) {
    this.#re2 = RE2JS.compile(source, ignoreCase ? RE2JS.CASE_INSENSITIVE : 0).re2();
    const { inst, start } = this.#re2.prog as { inst: Instruction[]; start: number };
    this.#instructions = inst;
    this.#ranIn = new Float64Array(inst.length);
    this.#conditions = inst.reduce((all, { op, arg }) => (op === OP.EMPTY_WIDTH ? all | arg : all), 0);
    this.start = start;
    this.prefix = (this.#re2.prefix as string).slice(0, MAX_PREFIX_LENGTH);
    this.isAnchored = ((this.#re2.cond as number) & AT.TEXT_START) !== 0;
  }

  get size(): number {
    return this.#instructions.length;
  }

  /** Numbers the groups of characters that the pattern cannot tell apart. */
  get classes(): { numClasses: number; latin1Class: Int32Array; runeClass(rune: number): number } {
    return this.#re2.dfa;
  }

  /** Leaves out a difference that the pattern never asks about, as its classes of characters do. */
  kindThatCounts(kind: RuneKind): RuneKind {
    const conditions = kind === "word" ? AT.BOUNDARY | AT.NO_BOUNDARY : AT.LINE_START | AT.LINE_END;
    return (this.#conditions & conditions) === 0 ? "other" : kind;
  }

  /** Starts on the next character. Within one move, no instruction runs twice. */
  beginMove(): void {
    this.#move++;
    this.ran = 0;
  }

  /** Runs a thread over one character, adding its successors to `next` in order of preference. True if it matches first. */
  advance(thread: number, place: number, rune: number, next: number[]): boolean {
    let others: number[] | undefined;
    for (let at: number | undefined = thread; at !== undefined;) {
      const instruction: Instruction | undefined = this.#instructions[at];
      if (!instruction || this.#ranIn[at] === this.#move) {
        at = others?.pop();
        continue;
      }
      this.#ranIn[at] = this.#move;
      this.ran++;
      const { op, out, arg }: Instruction = instruction;
      if (op === OP.MATCH) return true;
      const forks = op === OP.ALT || op === OP.ALT_MATCH;
      if (forks) (others ??= []).push(arg);
      else if (op >= OP.RUNE && consumes(instruction, rune)) next.push(out);
      const goesOn =
        forks || op === OP.NOP || op === OP.CAPTURE || (op === OP.EMPTY_WIDTH && (arg & ~place) === 0);
      at = goesOn ? out : others?.pop();
    }
    return false;
  }
}

function consumes(instruction: Instruction, rune: number): boolean {
  if (rune === NO_RUNE) return false;
  if (instruction.op === OP.ANY) return true;
  return instruction.op === OP.ANY_NOT_NL ? rune !== LINE_FEED : instruction.matchRune(rune);
}

/** A pattern is compiled when it is checked, when its policy is loaded, and when its match is shown. */
const compiled = new LRUCache<string, Program>({
  maxSize: 300_000,
  sizeCalculation: (program) => 100 + program.size,
});

/** Throws for a pattern that is not RE2. */
export function compileProgram(source: string, ignoreCase: boolean): Program {
  const key = `${ignoreCase} ${source}`;
  const program = compiled.get(key) ?? new Program(source, ignoreCase);
  compiled.set(key, program);
  return program;
}
