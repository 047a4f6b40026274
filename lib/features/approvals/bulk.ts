import { z } from "zod";
import { ApiError } from "@/lib/base/wire/error";
import { errorSchema } from "@/lib/base/wire/error-schema";
import { referenceField } from "@/lib/base/wire/fields";
import { writeIn } from "@/lib/db/write";
import type { Caller } from "@/lib/features/access/caller";
import { ballotSchema, decideIn, type Decided } from "./decide";
import { memberPresenter } from "./present";
import { approvalViewSchema, decidedSchema, type BriefQuery } from "./view";

/** By id and never by filter, so that a hold which arrived after the reviewer looked is left alone. */
export const bulkSchema = ballotSchema.extend({ ids: z.array(referenceField).min(1).max(200) });

const bulkResultSchema = z
  .union([
    z.object({
      id: z.string(),
      approval: approvalViewSchema,
      already_resolved: decidedSchema.shape.already_resolved,
    }),
    z.object({ id: z.string(), ...errorSchema.shape }),
  ])
  .meta({ id: "BulkResult" });
export type BulkResult = z.infer<typeof bulkResultSchema>;

export const bulkResultsSchema = z.object({ data: z.array(bulkResultSchema) }).meta({ id: "BulkResults" });

export async function decideInBulk(
  caller: Caller,
  { ids, ...input }: z.output<typeof bulkSchema>,
  query: BriefQuery,
): Promise<z.infer<typeof bulkResultsSchema>> {
  const results = await writeIn(caller.workspaceId, async (tx) => {
    const decided = new Map<string, Decided | ApiError>();
    for (const id of new Set(ids)) {
      const result = await decideIn(tx, caller, id, input).catch((error: unknown) => {
        if (error instanceof ApiError) return error;
        throw error;
      });
      decided.set(id, result);
    }
    return [...decided];
  });
  const present = await memberPresenter(
    caller,
    results.flatMap(([, result]) => (result instanceof ApiError ? [] : result.approval)),
    query,
  );
  const data = results.map(([id, result]) =>
    result instanceof ApiError
      ? { id, ...result.envelope }
      : { id, approval: present(result.approval), already_resolved: result.alreadyResolved },
  );
  return { data };
}
