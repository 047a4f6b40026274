import { difference } from "@/lib/base/json/difference";
import type { JsonObject } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import type { Policy } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import { audit } from "@/lib/features/audit/record";
import type { Actor } from "@/lib/features/audit/view";
import type { Edit } from "./changes";

/** Writes an edit's rules, each with its revision and audit entry, as of the policy's new version. Returns the new ids. */
export async function reviseRules(tx: Tx, actor: Actor, policy: Policy, edit: Edit): Promise<number[]> {
  const { id: policyId, workspaceId, version } = policy;
  const record = (
    verb: "create" | "update" | "delete",
    id: number,
    name: string,
    details: JsonObject,
  ): void =>
    audit(
      tx,
      actor,
      `firewall_rule_${verb}`,
      { type: "rule", id, name: name ?? "" },
      { policy_id: policyId, ...details },
    );
  const endRevision = (ruleId: number): Promise<unknown> =>
    tx.db.ruleRevision.updateMany({ where: { ruleId, untilVersion: null }, data: { untilVersion: version } });
  const startRevision = (ruleId: number, definitionJson: string): Promise<unknown> =>
    tx.db.ruleRevision.create({ data: { ruleId, policyId, fromVersion: version, definitionJson } });

  for (const { id, definition } of edit.removed ?? []) {
    await tx.db.rule.delete({ where: { id } });
    await endRevision(id);
    record("delete", id, definition.label, { before: definition });
  }
  for (const { rule, definition } of edit.changed ?? []) {
    const details = difference(rule.definition, definition);
    if (!details) continue;
    const definitionJson = stringifyJson(definition);
    await tx.db.rule.update({
      where: { id: rule.id },
      data: { definitionJson, version: { increment: 1 }, updatedAt: tx.now },
    });
    await endRevision(rule.id);
    await startRevision(rule.id, definitionJson);
    record("update", rule.id, definition.label, details);
  }
  const addedIds: number[] = [];
  for (const definition of edit.added ?? []) {
    const definitionJson = stringifyJson(definition);
    const { id } = await tx.db.rule.create({
      data: { workspaceId, policyId, definitionJson, createdAt: tx.now, updatedAt: tx.now },
    });
    await startRevision(id, definitionJson);
    record("create", id, definition.label, { after: definition });
    addedIds.push(id);
  }
  return addedIds;
}
