import { z } from "zod";
import { invalid } from "@/lib/base/wire/error";
import { idField, pathId } from "@/lib/base/wire/fields";
import type { Policy } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import type { Caller } from "@/lib/features/access/caller";
import { changesOf, policyChangeViewSchema, type Edit } from "./changes";
import { POLICY_DEFAULTS, policyDocumentFields } from "./document";
import { findPolicy, refuseStale, rulesInOrder } from "./find";
import { reconcile } from "./reconcile";
import { revise } from "./revise";
import { policyAt } from "./versions";
import { policyFields, type StoredRule } from "./view";
import { previewWeakening } from "./weakening/preview";
import { weakeningSchema } from "./weakening/schema";
import { writeAs } from "./weakening/write-as";

export const appliedSchema = z
  .object({
    policy_id: z.int().nullable().describe("Null on a dry run that would create the policy."),
    version: z.int(),
    changed: z.boolean(),
    changes: z.array(policyChangeViewSchema),
    weakening: weakeningSchema
      .nullable()
      .optional()
      .describe("Only on a dry run: what the change would let through, or null for nothing."),
  })
  .meta({ id: "AppliedChanges" });
export type Applied = z.infer<typeof appliedSchema>;

export const applyOptions = z.strictObject({
  dry_run: z.boolean().default(false),
  version: idField.optional().describe("The policy's version as last read. A stale one is 409."),
});
type Options = z.output<typeof applyOptions>;
type Editing = (rules: StoredRule[], tx: Tx, policy: Policy) => Edit | Promise<Edit>;

async function applyEdit(
  tx: Tx,
  caller: Caller,
  before: Policy | null,
  edit: Edit,
  options: Options,
): Promise<Applied> {
  const changes = changesOf(before && policyFields(before), edit);
  const policy = options.dry_run ? before : (await revise(tx, caller, before, edit)).policy;
  return {
    policy_id: policy && policy.id,
    version: policy?.version ?? 0,
    changed: changes.length > 0,
    changes,
    ...(options.dry_run && { weakening: await previewWeakening(tx, before, edit) }),
  };
}

/** Changes many of a policy's rules at once, as one version, or only says what would change. */
export function editPolicy(
  caller: Caller,
  idText: string,
  options: Options,
  editing: Editing,
): Promise<Applied> {
  return writeAs(caller, async (tx) => {
    const policy = await findPolicy(tx.db, caller.workspaceId, pathId(idText, "policy"));
    refuseStale("policy", policy, options.version);
    return applyEdit(
      tx,
      caller,
      policy,
      await editing(await rulesInOrder(tx.db, policy), tx, policy),
      options,
    );
  });
}

export const applySchema = applyOptions.extend({ policy: policyDocumentFields });

/** Makes the policy of this name equal to the document, creating it if need be. */
export function applyDocument(caller: Caller, input: z.output<typeof applySchema>): Promise<Applied> {
  const { workspaceId } = caller;
  return writeAs(caller, async (tx) => {
    const before = await tx.db.policy.findFirst({ where: { workspaceId, name: input.policy.name } });
    if (before) refuseStale("policy", before, input.version);
    // Silence takes away neither protection nor the default's place, which would leave its keys with no policy.
    const document = {
      ...POLICY_DEFAULTS,
      is_default: before?.isDefault ?? false,
      protected: before?.isProtected ?? false,
      rules: [],
      ...input.policy,
    };
    return applyEdit(
      tx,
      caller,
      before,
      reconcile(before ? await rulesInOrder(tx.db, before) : [], document),
      input,
    );
  });
}

export const restoreSchema = applyOptions.extend({ to_version: idField });

/** Brings back how a version judged calls. The policy keeps its name, and stays in force where it is now. */
export function restoreVersion(
  caller: Caller,
  idText: string,
  input: z.output<typeof restoreSchema>,
): Promise<Applied> {
  return editPolicy(caller, idText, input, async (rules, tx, policy) => {
    const old = await policyAt(tx.db, policy, input.to_version);
    const { default_verdict, shadow_mode, show_args } = old.fields;
    const fields = { ...policyFields(policy), default_verdict, shadow_mode, show_args };
    return reconcile(rules, { ...fields, rules: old.rules.map((rule) => rule.definition) });
  });
}

export const orderSchema = applyOptions.extend({ rule_ids: z.array(idField) });

export function orderRules(
  caller: Caller,
  idText: string,
  input: z.output<typeof orderSchema>,
): Promise<Applied> {
  return editPolicy(caller, idText, input, (rules) => {
    const places = new Map(input.rule_ids.map((id, index) => [id, index]));
    if (input.rule_ids.length !== rules.length || !rules.every((rule) => places.has(rule.id))) {
      throw invalid("rule_ids: list each of the policy's rules once.");
    }
    // Handing round the priorities in use touches only the rules that move. Ties need new ones.
    const inUse = rules.map((rule) => rule.definition.priority);
    const priorities =
      new Set(inUse).size === inUse.length ? inUse : inUse.map((_priority, index) => 100 + 10 * index);
    const changed = rules.map((rule) => ({
      rule,
      definition: { ...rule.definition, priority: priorities[places.get(rule.id) ?? 0] ?? 0 },
    }));
    return { changed };
  });
}
