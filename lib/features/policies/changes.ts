import { z } from "zod";
import { difference, type Difference } from "@/lib/base/json/difference";
import { jsonObjectSchema } from "@/lib/base/json/schema";
import type { RuleDefinition } from "@/lib/engine/rule-schema";
import type { PolicyFields } from "./document";
import type { StoredRule } from "./view";

/** One step from a version of a policy to the next. */
export interface Edit {
  fields?: PolicyFields;
  /** Given ids in this order. */
  added?: RuleDefinition[];
  /** The position of each added rule, from 1, where one was chosen. */
  addedAt?: number[];
  changed?: { rule: StoredRule; definition: RuleDefinition }[];
  removed?: StoredRule[];
  /** The labels before and after, where rules changed places. */
  reordered?: { before: string[]; after: string[] };
  /** The positions of the one rule that was moved. */
  moved?: { label: string; from: number; to: number };
}

export const policyChangeViewSchema = z
  .object({
    subject: z.enum(["policy", "rule"]),
    kind: z.enum(["added", "changed", "removed"]),
    name: z.string(),
    before: jsonObjectSchema.nullable().describe("For a change, only the fields that differ."),
    after: jsonObjectSchema.nullable(),
    position: z
      .int()
      .optional()
      .describe("For an added rule, its position in the run order, from 1, where one was chosen."),
  })
  .meta({ id: "PolicyChange" });
export type PolicyChange = z.infer<typeof policyChangeViewSchema>;

/** Lists of rules by label, to take from in order. */
export function byLabel(rules: StoredRule[]): Map<string, StoredRule[]> {
  const groups = new Map<string, StoredRule[]>();
  for (const rule of rules)
    if (!groups.get(rule.definition.label)?.push(rule)) groups.set(rule.definition.label, [rule]);
  return groups;
}

function changed(subject: PolicyChange["subject"], name: string, found: Difference | null): PolicyChange[] {
  return found ? [{ subject, kind: "changed", name, ...found }] : [];
}

/** An edit as people read it: a rule that is remade only to keep its place counts as the same rule. */
export function changesOf(before: PolicyFields | null, edit: Edit): PolicyChange[] {
  const { fields = before, reordered, moved } = edit;
  const name = fields?.name ?? "";
  const ofPolicy: PolicyChange[] = before
    ? changed(
        "policy",
        name,
        difference(
          { ...before, rule_order: reordered?.before ?? null },
          { ...fields, rule_order: reordered?.after ?? null },
        ),
      )
    : [{ subject: "policy", kind: "added", name, before: null, after: fields }];

  const removed = byLabel(edit.removed ?? []);
  const ofAdded = (edit.added ?? []).flatMap((after, index): PolicyChange[] => {
    const former = removed.get(after.label)?.shift();
    if (former) return changed("rule", after.label, difference(former.definition, after));
    const position = edit.addedAt?.[index];
    return [
      {
        subject: "rule",
        kind: "added",
        name: after.label,
        before: null,
        after,
        ...(position && { position }),
      },
    ];
  });
  return [
    ...ofPolicy,
    ...(moved
      ? changed("rule", moved.label, difference({ position: moved.from }, { position: moved.to }))
      : []),
    ...ofAdded,
    ...(edit.changed ?? []).flatMap(({ rule, definition }) =>
      changed("rule", definition.label, difference(rule.definition, definition)),
    ),
    ...[...removed.values()].flat().map(({ definition }): PolicyChange => ({
      subject: "rule",
      kind: "removed",
      name: definition.label,
      before: definition,
      after: null,
    })),
  ];
}
