import { z } from "zod";
import type { JsonObject } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import { invalid } from "@/lib/base/wire/error";
import { expectedField, refuseChanged } from "@/lib/base/wire/expected";
import { idField, idParameter, pathId, readOnly } from "@/lib/base/wire/fields";
import { pageById, pageQuery, toPage, type Deleted, type Page } from "@/lib/base/wire/page";
import { validate } from "@/lib/base/wire/validate";
import { db, type Rule } from "@/lib/db/client";
import { ruleFieldsSchema, ruleSchema } from "@/lib/engine/rule-schema";
import type { Caller } from "@/lib/features/access/caller";
import { insertRule, positionField } from "./arrange";
import { findPolicy, findRule, refuseStale, rulesInOrder } from "./find";
import { revise } from "./revise";
import { ruleDefinition, ruleView, storedRule, type RuleView } from "./view";
import { writeAs } from "./weakening/write-as";

const envelope = {
  policy_id: idField,
  version: idField.optional(),
  ...readOnly("id", "created_at", "updated_at"),
};

/** The rule's own fields pass through these, to be checked whole by `ruleSchema`. */
export const newRuleSchema = z.looseObject({ ...envelope, position: positionField.optional() });
export const ruleChangeSchema = z.looseObject({ ...envelope, ...expectedField }).partial();
export const documentedRuleSchema = z.strictObject({ ...newRuleSchema.shape, ...ruleFieldsSchema.shape });
export const documentedChangeSchema = z
  .strictObject({ ...ruleChangeSchema.shape, ...ruleFieldsSchema.shape })
  .partial();
export const deleteRuleQuery = z.object({
  version: idParameter.optional().describe("The rule's version as last read. A stale one is 409."),
});
export const rulesQuery = pageQuery.extend({ policy_id: idParameter.optional() });

/** A stored rule that is no longer valid may lack fields. */
const UNSET = Object.fromEntries(Object.keys(ruleFieldsSchema.shape).map((name) => [name, null]));

function ownFields(input: z.output<typeof ruleChangeSchema>): JsonObject {
  const { policy_id, version, id, created_at, updated_at, ...fields } = input;
  return fields as JsonObject;
}

export async function listRules(
  workspaceId: number,
  query: z.output<typeof rulesQuery>,
): Promise<Page<RuleView>> {
  const rows = await db().rule.findMany(pageById({ workspaceId, policyId: query.policy_id }, query));
  return toPage(rows, query, (row) => row.id, ruleView);
}

export async function readRule(workspaceId: number, idText: string): Promise<RuleView> {
  return ruleView(await findRule(db(), workspaceId, pathId(idText, "rule")));
}

export function createRule(
  caller: Caller,
  { position, ...input }: z.output<typeof newRuleSchema>,
): Promise<RuleView> {
  const definition = validate(ruleSchema, ownFields(input));
  return writeAs(caller, async (tx) => {
    const policy = await findPolicy(tx.db, caller.workspaceId, input.policy_id);
    const edit = position
      ? insertRule(await rulesInOrder(tx.db, policy), definition, position)
      : { added: [definition] };
    const { addedIds } = await revise(tx, caller, policy, edit);
    return ruleView(await findRule(tx.db, caller.workspaceId, addedIds[0] ?? 0));
  });
}

/** A read gives the clauses in two forms. Of a rule sent back, the form that was edited counts. */
function merged(rule: Rule, fields: JsonObject): JsonObject {
  const stored = ruleView(rule).args_match_json;
  const { args_match: object, args_match_json: text, ...rest } = fields;
  const edited: JsonObject = {};
  if (object !== undefined && (object && stringifyJson(object)) !== stored) edited.args_match = object;
  if (text !== undefined && text !== stored) edited.args_match_json = text;
  const { args_match, ...definition } = ruleDefinition(rule);
  return {
    ...definition,
    ...rest,
    ...(Object.keys(edited).length > 0 ? edited : { args_match: args_match ?? null }),
  };
}

export function updateRule(
  caller: Caller,
  idText: string,
  { expected, ...input }: z.output<typeof ruleChangeSchema>,
): Promise<RuleView> {
  return writeAs(caller, async (tx) => {
    const before = await findRule(tx.db, caller.workspaceId, pathId(idText, "rule"));
    refuseStale("rule", before, input.version);
    refuseChanged({ ...UNSET, ...ruleView(before) }, expected);
    if ((input.policy_id ?? before.policyId) !== before.policyId) {
      throw invalid("policy_id: a rule cannot move. Create it in the other policy and delete this one.");
    }
    const definition = validate(ruleSchema, merged(before, ownFields(input)));
    const policy = await findPolicy(tx.db, caller.workspaceId, before.policyId);
    await revise(tx, caller, policy, { changed: [{ rule: storedRule(before), definition }] });
    return ruleView(await findRule(tx.db, caller.workspaceId, before.id));
  });
}

export function deleteRule(caller: Caller, idText: string, version?: number): Promise<Deleted> {
  return writeAs(caller, async (tx) => {
    const rule = await findRule(tx.db, caller.workspaceId, pathId(idText, "rule"));
    refuseStale("rule", rule, version);
    await revise(tx, caller, await findPolicy(tx.db, caller.workspaceId, rule.policyId), {
      removed: [storedRule(rule)],
    });
    return { id: rule.id, deleted: true };
  });
}
