import { jsonpath, JSONPathEnvironment, type JSONPathQuery, type JSONValue } from "json-p3";
import { LRUCache } from "lru-cache";
import { MAX_DEPTH } from "@/lib/base/json/parse";
import { isJsonObject, type JsonValue } from "@/lib/base/json/value";

const { FilterSelector, IndexSelector, NameSelector } = jsonpath.selectors;
const environment = new JSONPathEnvironment({ maxRecursionDepth: 2 * MAX_DEPTH });

export type Step = string | number;

export interface Selected {
  value: JsonValue;
  location: Step[];
}

export interface Path {
  /** The names and indexes of a path that selects at most one value; null for any other path. */
  steps: Step[] | null;
  select(root: JsonValue): Iterable<Selected>;
}

function parse(text: string): JSONPathQuery {
  try {
    return environment.compile(text);
  } catch (error) {
    const hint = text.startsWith("$") ? (error as Error).message : "start it with $, as in $.amount";
    throw new Error(`${JSON.stringify(text)} is not a JSONPath: ${hint}`, { cause: error });
  }
}

function build(text: string): Path {
  const query = parse(text);
  const selectors = query.segments.flatMap((segment) => segment.selectors);
  if (selectors.some((selector) => selector instanceof FilterSelector)) {
    throw new Error(`${JSON.stringify(text)} has a filter selector: use [*] and a clause instead`);
  }
  const steps = selectors.flatMap((selector): Step[] => {
    if (selector instanceof NameSelector) return [selector.name];
    return selector instanceof IndexSelector ? [selector.index] : [];
  });
  return {
    steps: query.singularQuery() ? steps : null,
    // The eager query spreads its matches into a call, which overflows the stack on long arrays.
    select: (root) => query.lazyQuery(root as JSONValue) as Iterable<Selected>,
  };
}

const compiled = new LRUCache<string, Path>({ max: 2000, memoMethod: build });

/** RFC 9535 without filter selectors. Throws an error that names a bad path. */
export function compilePath(text: string): Path {
  return compiled.memo(text);
}

/** Follows a singular path without allocating. */
export function valueAt(root: JsonValue, steps: Step[]): JsonValue | undefined {
  let value: JsonValue | undefined = root;
  for (const step of steps) {
    if (typeof step === "number") value = Array.isArray(value) ? value.at(step) : undefined;
    else value = isJsonObject(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  }
  return value;
}

/** One call's arguments. Neighbouring rules tend to read the same path, so it keeps the last value. */
export class ArgsReader {
  #steps: Step[] | undefined;
  #value: JsonValue | undefined;

  constructor(readonly root: JsonValue) {}

  at(steps: Step[]): JsonValue | undefined {
    if (steps !== this.#steps) {
      this.#value = valueAt(this.root, steps);
      this.#steps = steps;
    }
    return this.#value;
  }
}

export function formatPath(location: Step[]): string {
  const parts = location.map((step) =>
    typeof step === "string" && /^[A-Za-z_]\w*$/.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`,
  );
  return `$${parts.join("")}`;
}
