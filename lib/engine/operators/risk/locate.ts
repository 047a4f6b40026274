import { isJsonObject, type JsonValue } from "@/lib/base/json/value";
import type { Budget } from "../../budget";
import type { Scene } from "../../scene";
import type { Span } from "../../shown-args-schema";
import { assess } from "./assess";
import { readToolCall } from "./read/tool-call";
import type { Source, Step } from "./step";

/** Deep enough for a word of `command`, and for a path in a list of edits. */
const MAX_DEPTH = 3;
const STEPS_PER_VALUE = 20;

type Location = (string | number)[];

function* textsIn(value: JsonValue, budget: Budget, location: Location = []): Generator<[Location, string]> {
  budget.spend(STEPS_PER_VALUE);
  if (typeof value === "string") yield [location, value];
  if (location.length === MAX_DEPTH) return;
  const members = Array.isArray(value) ? value.entries() : isJsonObject(value) ? Object.entries(value) : [];
  for (const [step, member] of members) yield* textsIn(member, budget, [...location, step]);
}

/** A file is named by a whole argument, or by the rest of a patch's heading. */
function findFile(text: string, path: string): Span[] {
  if (text === path) return [{ start: 0, end: path.length }];
  const start = 1 + text.indexOf(` ${path}\n`);
  const line = text.slice(1 + text.lastIndexOf("\n", start), start);
  return start > 0 && /^(?:\*\*\*|\+\+\+) /.test(line) ? [{ start, end: start + path.length }] : [];
}

/** The commands and files that put a value in one of these families, by the texts in it that hold them. */
export function locateRisks(
  value: JsonValue,
  families: JsonValue,
  scene: Scene,
  budget: Budget,
): { location: Location; spans: Span[] }[] {
  const reading = readToolCall(value, scene, budget);
  if (!reading) return [];
  const wanted = new Set([families].flat());
  const isRisky = (step: Step): boolean =>
    [...assess({ ...reading, steps: [step] }, budget)].some(([family, name]) => name && wanted.has(family));

  const sources = new Set<Source>();
  const paths: string[] = [];
  for (const step of reading.steps) {
    if (step.source && isRisky(step)) sources.add(step.source);
    if (!step.source && step.program === "")
      for (const file of step.files) if (isRisky({ ...step, files: [file] })) paths.push(file.path);
  }
  return [...textsIn(value, budget)].flatMap(([location, text]) => {
    budget.spend((sources.size + paths.length) * (1 + text.length / 16));
    const commands = [...sources].filter(({ line }) => line === text);
    const spans = [...commands, ...paths.flatMap((path) => findFile(text, path))];
    return spans.length > 0 ? [{ location, spans }] : [];
  });
}
