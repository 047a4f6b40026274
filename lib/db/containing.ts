import { database } from "./client";

/**
 * A Prisma filter for a search box: the text anywhere in the column, in any case.
 * Prisma passes it to LIKE as it is, so the wildcards are escaped here.
 */
export function containing(text: string): { contains: string } {
  const filter = { contains: text.replace(/[\\%_]/g, "\\$&") };
  return database().dialect === "sqlite" ? filter : ({ ...filter, mode: "insensitive" } as typeof filter);
}
