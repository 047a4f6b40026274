import { ExactNumber, type JsonValue } from "./value";

export interface Measure {
  /** At any depth, the outermost included. */
  values: number;
  names: number;
  /** In strings, names and exact numbers. */
  characters: number;
}

function add(value: JsonValue, total: Measure): void {
  total.values++;
  if (typeof value === "string" || value instanceof ExactNumber) total.characters += value.toString().length;
  else if (Array.isArray(value)) for (const item of value) add(item, total);
  else if (value !== null && typeof value === "object") {
    for (const name of Object.keys(value)) {
      total.names++;
      total.characters += name.length;
      add(value[name] ?? null, total);
    }
  }
}

export function measureJson(value: JsonValue): Measure {
  const total = { values: 0, names: 0, characters: 0 };
  add(value, total);
  return total;
}
