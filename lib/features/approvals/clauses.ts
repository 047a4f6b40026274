// A hold records its rule's clauses as they were. Short ones are in its own row, which costs the gate no extra
// statement. Long ones are stored once, and stay for as long as approvals do: for ever.
import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { parseJson } from "@/lib/base/json/parse";
import type { JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import { db } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import type { ClauseResult } from "@/lib/engine/clause-schema";
import type { Explanation } from "@/lib/engine/types";
import type { ApprovalRow } from "./record";

const MAX_INLINE_CHARACTERS = 1000;
const CACHED_CHARACTERS = 8 * 2 ** 20;

export type StoredClauses = Pick<ApprovalRow, "clausesJson" | "clauseSetId">;
export const NO_CLAUSES: StoredClauses = { clausesJson: "[]", clauseSetId: null };

const toText = (clauses: object[]): string => stringifyJson(clauses as JsonValue);
const fromText = (text: string): ClauseResult[] => parseJson(text) as unknown as ClauseResult[];

async function storeSet(tx: Tx, clausesJson: string): Promise<string> {
  const key = { workspaceId: tx.workspace.id, id: hash("sha256", clausesJson) };
  if ((await tx.db.clauseSet.count({ where: key })) === 0)
    await tx.db.clauseSet.createMany({ data: { ...key, clausesJson } });
  return key.id;
}

/** The results stay with the hold. They depend on the call, so an agent could otherwise make sets without end. */
export async function storeClauses(tx: Tx, clauses: ClauseResult[]): Promise<StoredClauses> {
  const whole = toText(clauses);
  if (whole.length <= MAX_INLINE_CHARACTERS) return { clausesJson: whole, clauseSetId: null };
  return {
    clausesJson: toText(clauses.map(({ result }) => ({ result }))),
    clauseSetId: await storeSet(tx, toText(clauses.map((clause) => ({ ...clause, result: undefined })))),
  };
}

/** `storeClauses` for the holds of one transaction. Those under one rule, with the same results, share the work. */
export function clauseStore(tx: Tx): (judgement: Explanation) => Promise<StoredClauses> {
  const known = new Map<string, StoredClauses>();
  return async ({ rule, clauses }) => {
    const name = `${rule?.id} ${clauses.map(({ result }) => result).join()}`;
    const stored = known.get(name) ?? (await storeClauses(tx, clauses));
    known.set(name, stored);
    return stored;
  };
}

const sets = new LRUCache<string, ClauseResult[], { workspaceId: number; id: string }>({
  maxSize: CACHED_CHARACTERS,
  // A read that is evicted while under way must still answer its callers.
  ignoreFetchAbort: true,
  fetchMethod: async (_name, _stale, { context, options }) => {
    const { clausesJson } = await db().clauseSet.findUniqueOrThrow({ where: { workspaceId_id: context } });
    options.size = clausesJson.length;
    return fromText(clausesJson);
  },
});

export async function loadClauses(approval: ApprovalRow): Promise<ClauseResult[]> {
  const { workspaceId, clauseSetId: id } = approval;
  const own = fromText(approval.clausesJson);
  if (id === null) return own;
  const set = await sets.forceFetch(`${workspaceId} ${id}`, { context: { workspaceId, id } });
  // A set that was migrated from a hold has the results in it, and that hold has none.
  return set.map((clause, at) => ({ ...clause, ...own[at] }));
}
