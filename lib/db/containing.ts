import { database } from "./client";

/**
 * A Prisma filter for a search box: the text anywhere in the column, in any case.
 * Prisma passes it to LIKE as it is. SQLite's has no escape, so there `%` and `_` can also match other characters.
 */
export function containing(text: string): { contains: string } {
  if (database().dialect === "sqlite") return { contains: text };
  return { contains: text.replace(/[\\%_]/g, "\\$&"), mode: "insensitive" } as { contains: string };
}
