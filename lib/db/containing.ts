import { database } from "./client";

/** A GLOB pattern for one character in either case. */
function eitherCase(character: string): string {
  const upper = character.toUpperCase();
  // A form may be several characters, as "SS" is for "ß", and a class cannot hold it.
  const forms = [character, character.toLowerCase(), upper, upper.toLowerCase()].filter(
    (form) => [...form].length === 1,
  );
  return new Set(forms).size > 1 || "*?[".includes(character) ? `[${forms.join("")}]` : character;
}

/**
 * A Prisma filter for a search box: the text anywhere in the column, in any case.
 * Prisma passes it to LIKE as it is, so the wildcards are escaped here.
 */
export function containing(text: string): { contains: string; endsWith?: string } {
  const contains = text.replace(/[\\%_]/g, "\\$&");
  if (database().dialect === "postgresql") return { contains, mode: "insensitive" } as { contains: string };
  // SQLite's LIKE is quick, but knows the cases of ASCII alone. It lets any other character pass, and the slower
  // GLOB, which sqlite-adapter.ts makes of `endsWith`, checks the rows that remain.
  return {
    contains: contains.replace(/\P{ASCII}/gu, "_"),
    endsWith: `${[...text].map(eitherCase).join("")}*`,
  };
}

/** The `OR` of a search box. */
export function inAnyOf(columns: string[], text: string | undefined): object[] | undefined {
  return text === undefined ? undefined : columns.map((column) => ({ [column]: containing(text) }));
}
