import type { Span } from "@/lib/base/masking/spans";
import type { Budget } from "../budget";
import { Automaton } from "./automaton";
import { compileProgram, kindOf, NO_RUNE, placeBetween, PLACES, type Program } from "./program";

export type Search = (text: string, budget: Budget) => Span[];

const STEPS_PER_SKIP = 2;
const STEPS_PER_MOVE = 12;
const STEPS_PER_INSTRUCTION = 2;
/** Includes putting a mark in its place. */
const STEPS_PER_MATCH = 60;

/** The first place from `from` on where a match may start, or -1. */
type Skip = (from: number) => number;

function placeAt(text: string, at: number, rune: number): number {
  return placeBetween(kindOf(at > 0 ? text.charCodeAt(at - 1) : NO_RUNE), kindOf(rune));
}

function skipper(program: Program, text: string, budget: Budget): Skip {
  if (program.isAnchored) return (from) => (from === 0 ? 0 : -1);
  if (program.prefix !== "") return (from) => text.indexOf(program.prefix, from);
  const { classes } = program;
  const canStart = new Map<number, boolean>();
  return (from) => {
    for (let at = from; at < text.length;) {
      const rune = text.codePointAt(at) as number;
      const place = placeAt(text, at, rune);
      const key = classes.runeClass(rune) * PLACES + place;
      let starts = canStart.get(key);
      if (starts === undefined) {
        const next: number[] = [];
        program.beginMove();
        starts = program.advance(program.start, place, rune, next) || next.length > 0;
        budget.spend(STEPS_PER_MOVE + program.ran * STEPS_PER_INSTRUCTION);
        canStart.set(key, starts);
      }
      if (starts) return at;
      at += rune > 0xffff ? 2 : 1;
    }
    return -1;
  };
}

/** The leftmost match from `from` on and, of those that start there, the one that the pattern prefers. */
function findFrom(
  program: Program,
  text: string,
  from: number,
  skip: Skip,
  budget: Budget,
): Span | undefined {
  let threads: number[] = [];
  let starts: number[] = [];
  let found: Span | undefined;
  for (let at = from; at <= text.length;) {
    if (threads.length === 0) {
      if (found) break;
      const next = skip(at);
      budget.spend(((next < 0 ? text.length : next) - at) * (program.prefix === "" ? STEPS_PER_SKIP : 0.5));
      if (next < 0) break;
      at = next;
    }
    if (!found) {
      threads.push(program.start);
      starts.push(at);
    }
    const rune = text.codePointAt(at) ?? NO_RUNE;
    const place = placeAt(text, at, rune);
    const nextThreads: number[] = [];
    const nextStarts: number[] = [];
    program.beginMove();
    for (const [index, thread] of threads.entries()) {
      const start = starts[index] ?? at;
      const matches = program.advance(thread, place, rune, nextThreads);
      while (nextStarts.length < nextThreads.length) nextStarts.push(start);
      if (!matches) continue;
      found = { name: "custom", start, end: at };
      break;
    }
    budget.spend(STEPS_PER_MOVE + program.ran * STEPS_PER_INSTRUCTION);
    threads = nextThreads;
    starts = nextStarts;
    at += rune > 0xffff ? 2 : 1;
  }
  return found;
}

/**
 * Finds every match of an RE2 pattern that is not empty. Throws for a bad pattern. One match takes linear time, but
 * finding them all need not: `a*b|a` reads to the end of "aaa…" for each letter. The budget stops that.
 */
export function compileSearch(source: string, ignoreCase = false): Search {
  const program = compileProgram(source, ignoreCase);
  const automaton = new Automaton(program);
  return (text, budget) => {
    if (!automaton.test(text, budget)) return [];
    const spans: Span[] = [];
    const skip = skipper(program, text, budget);
    let span = findFrom(program, text, 0, skip, budget);
    while (span) {
      const { start, end } = span;
      if (end > start) {
        budget.spend(STEPS_PER_MATCH);
        spans.push(span);
      }
      const width = (text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1;
      span = findFrom(program, text, end > start ? end : end + width, skip, budget);
    }
    return spans;
  };
}
