import { measureJson } from "@/lib/base/json/measure";
import { isJsonObject, type JsonObject, type JsonValue } from "@/lib/base/json/value";
import { ValueLimit } from "@/lib/base/json/value-limit";
import { stringifyJson } from "@/lib/base/json/write";
import { Assembler } from "./assemble";
import { unreadable } from "./errors";
import { asObject, hasCalls, labelOf, objectsIn, orUnreadable, readPart } from "./tool-calls";
import { MAX_ANSWER } from "./upstream";

const NOT_TEXT = new Set(["role", "index", "tool_calls", "function_call"]);
/** What every frame repeats. A frame left with nothing else is dropped. */
const ROUTINE = new Set([
  "id",
  "object",
  "created",
  "model",
  "system_fingerprint",
  "service_tier",
  "obfuscation",
  "choices",
  "index",
  "delta",
]);

const deltaOf = (choice: JsonObject): JsonObject => asObject(choice.delta ?? {}, "a delta");
const isFilled = (value: JsonValue): boolean =>
  value !== null && value !== "" && !(Array.isArray(value) && value.length === 0);
const isText = ([field, value]: [string, JsonValue]): boolean => !NOT_TEXT.has(field) && isFilled(value);
const hasText = (choice: JsonObject): boolean => Object.entries(deltaOf(choice)).some(isText);
const isRoutine = (object: JsonObject): boolean =>
  Object.entries(object).every(([field, value]) => ROUTINE.has(field) || !isFilled(value));

/** Moves a frame's text into a frame of its own. */
function takeText(frame: JsonObject, choices: JsonObject[]): JsonObject {
  const texts = choices.filter(hasText).map((choice) => {
    const delta = deltaOf(choice);
    const moved = Object.entries(delta).filter((entry) => entry[0] === "role" || isText(entry));
    for (const [field] of moved) delete delta[field];
    return { index: choice.index ?? 0, delta: Object.fromEntries(moved), finish_reason: null };
  });
  const { usage: _usage, ...head } = frame;
  return { ...head, choices: texts };
}

/** Sorts a stream's frames into those that may pass now and those that wait for the verdict. */
export class FrameSorter {
  /** Whether any text has passed. */
  started = false;
  readonly #assemblers = new Map<string, Assembler>();
  readonly #finished = new Map<string, boolean>();
  #beforeText: string[] = [];
  readonly #withheld: JsonObject[] = [];
  #keptSize = 0;
  readonly #keptValues = new ValueLimit();

  /** Whether every choice has said why it ended. */
  get isFinished(): boolean {
    return this.#finished.size > 0 && [...this.#finished.values()].every(Boolean);
  }

  /** Takes a frame, parsed and as text, and gives the frames to send now. */
  sort(frame: JsonObject, text: string): string[] {
    return orUnreadable(() => this.#sort(frame, text));
  }

  #sort(frame: JsonObject, text: string): string[] {
    const choices = objectsIn(frame.choices, "choices");
    for (const choice of choices) {
      if (hasCalls(choice.message)) throw unreadable("a frame has tool calls outside its delta");
      const index = labelOf(choice.index ?? 0);
      if (!this.#finished.has(index)) {
        this.#keep(index.length);
        this.#keptValues.add(1);
      }
      this.#finished.set(index, this.#finished.get(index) || Boolean(choice.finish_reason));
    }
    const carriesText = choices.some(hasText);
    const endsWithCalls = (choice: JsonObject): boolean =>
      Boolean(choice.finish_reason) && this.#assemblers.has(String(choice.index ?? 0));
    const waits =
      choices.some((choice) => hasCalls(choice.delta) || endsWithCalls(choice)) ||
      (this.#assemblers.size > 0 && !carriesText);
    if (waits) return this.#withhold(text, carriesText);
    if (carriesText || this.started) return this.#pass(text);
    this.#keep(text.length);
    this.#keptValues.count(text);
    this.#beforeText.push(text);
    return [];
  }

  /** The frames that have not passed, in order, with whole calls. */
  rest(): string[] {
    return [...this.#beforeText, ...this.#withheld.map(stringifyJson)];
  }

  #pass(text: string): string[] {
    const frames = [...this.#beforeText, text];
    this.#beforeText = [];
    this.started = true;
    return frames;
  }

  #keep(size: number): void {
    if ((this.#keptSize += size) > MAX_ANSWER)
      throw unreadable("its tool-call frames are larger than 32 MiB");
  }

  #withhold(text: string, carriesText: boolean): string[] {
    this.#keep(text.length);
    // Read again without losing digits, since it will be written anew.
    const frame = readPart(text);
    const choices = objectsIn(frame.choices, "choices");
    const passing = carriesText ? this.#pass(stringifyJson(takeText(frame, choices))) : [];
    for (const choice of choices.filter(({ delta }) => hasCalls(delta))) {
      const index = String(choice.index ?? 0);
      const assembler = this.#assemblers.get(index) ?? new Assembler(this.#keptValues);
      this.#assemblers.set(index, assembler);
      assembler.take(deltaOf(choice));
    }
    const isEmptied =
      isRoutine(frame) &&
      choices.every(
        (choice) => isRoutine(choice) && (!isJsonObject(choice.delta) || isRoutine(choice.delta)),
      );
    if (isEmptied) return passing;
    this.#keptValues.add(measureJson(frame).values);
    this.#withheld.push(frame);
    return passing;
  }
}
