import type { JsonObject } from "@/lib/base/json/value";

export interface PresetOptions {
  amount?: number;
  dataDir: string;
}

export interface Preset {
  id: string;
  name: string;
  description: string;
  amount?: { label: string; default: number };
  /** Rule fields as the API takes them. A label never depends on the options, so adding again replaces. */
  rules(options: PresetOptions): JsonObject[];
}

/** Globs are case-sensitive, so "send mail" needs `*send*mail*`, `*send*Mail*` and `*Send*Mail*`. */
export function spellings(phrase: string): string[] {
  const capitalise = (letter: string): string => letter.toUpperCase();
  const forms = [phrase, phrase.replace(/ \w/g, capitalise), phrase.replace(/\b\w/g, capitalise)];
  return [...new Set(forms)].map((form) => `*${form.replaceAll(" ", "*")}*`);
}

/** One hold for each glob. */
export function holds(what: string, globs: string[], clauses: JsonObject[] = []): JsonObject[] {
  return globs.map((glob) => ({
    label: `hold ${what} (${glob})`,
    tool_name_glob: glob,
    verdict: "pending_approval",
    args_match: { clauses },
    show_args: ["$"],
  }));
}

/** A path that selects whichever of these arguments a tool has. */
export function anyOf(...names: string[]): string {
  return `$[${names.map((name) => `'${name}'`).join(",")}]`;
}
