import type { Policy } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import { compile } from "@/lib/engine/compile";
import type { Edit } from "../changes";
import { policiesOf } from "../in-force";
import { policyFields, storedRule, type StoredRule } from "../view";
import { compare } from "./compare";
import { readConfiguration, readToolsSeen } from "./configuration";
import type { Weakening } from "./schema";

function rulesAfter(rules: StoredRule[], { added = [], changed = [], removed = [] }: Edit): StoredRule[] {
  const gone = new Set(removed.map(({ id }) => id));
  const edits = new Map(changed.map(({ rule, definition }) => [rule.id, definition]));
  const lastId = rules.reduce((last, { id }) => Math.max(last, id), 0);
  return [
    ...rules
      .filter(({ id }) => !gone.has(id))
      .map(({ id, definition }) => ({ id, definition: edits.get(id) ?? definition })),
    ...added.map((definition, index) => ({ id: lastId + 1 + index, definition })),
  ];
}

/** What an edit of a policy would let through, without writing it. A null policy is a new one. */
export async function previewWeakening(tx: Tx, policy: Policy | null, edit: Edit): Promise<Weakening | null> {
  const fields = edit.fields ?? (policy && policyFields(policy));
  if (!fields) throw new Error("A new policy needs its fields");
  const id = policy?.id ?? 0;
  const rules = rulesAfter((await tx.db.rule.findMany({ where: { policyId: id } })).map(storedRule), edit);
  const compiled = compile({ id, ...fields, rules });
  const edited = {
    id,
    name: fields.name,
    version: (policy?.version ?? 0) + 1,
    compiled: () => compiled,
    prepare: async () => compiled,
    fingerprint: () => "not stored",
  };

  const before = await readConfiguration(tx, await policiesOf.current(tx));
  const enabled = new Map(before.policies.enabled);
  if (fields.enabled) enabled.set(id, edited);
  else enabled.delete(id);
  const otherDefault = before.policies.fallback?.id === id ? null : before.policies.fallback;
  const fallback = fields.is_default ? (enabled.get(id) ?? null) : otherDefault;
  const after = { ...before, policies: { ...before.policies, enabled, fallback } };
  return compare(before, after, await readToolsSeen(tx));
}
