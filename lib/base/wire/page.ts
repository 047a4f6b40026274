import { z } from "zod";

export type Page<T> = { data: T[]; next_cursor: string | null };

/** Named after its item, so call it once for each. */
export function pageOf<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z
    .object({
      data: z.array(item),
      next_cursor: z.string().nullable().describe("The next page's cursor, or null on the last."),
    })
    .meta({ id: `${item.meta()?.id}Page` });
}

export const deletedSchema = z.object({ id: z.int(), deleted: z.literal(true) }).meta({ id: "Deleted" });
export type Deleted = z.infer<typeof deletedSchema>;

const CURSOR = "must be a next_cursor from an earlier reply";

export function pageFields(maxCursor = 2 ** 31 - 1): {
  limit: z.ZodDefault<z.ZodCoercedNumber>;
  cursor: z.ZodOptional<z.ZodCoercedNumber>;
} {
  return {
    limit: z.coerce.number().int().min(1).max(200).default(50),
    cursor: z.coerce.number(CURSOR).int(CURSOR).min(0, CURSOR).max(maxCursor, CURSOR).optional(),
  };
}

export const pageQuery = z.strictObject(pageFields());
export type PageQuery = z.output<typeof pageQuery>;

/** Makes a page from rows fetched with `take: limit + 1`. */
export function toPage<Row, View>(
  rows: Row[],
  { limit }: PageQuery,
  cursorOf: (row: Row) => number | bigint,
  view: (row: Row) => View,
): Page<View> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { data: rows.slice(0, limit).map(view), next_cursor: last ? String(cursorOf(last)) : null };
}

/** Prisma arguments for one page of a table in the order of its ids. */
export function pageById<Where>(
  where: Where,
  { limit, cursor }: PageQuery,
  order: "asc" | "desc" = "asc",
): { where: Where & { id: { gt?: number; lt?: number } }; orderBy: { id: "asc" | "desc" }; take: number } {
  const id = order === "asc" ? { gt: cursor } : { lt: cursor };
  return { where: { ...where, id }, orderBy: { id: order }, take: limit + 1 };
}
