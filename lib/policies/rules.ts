import { z } from "zod";
import type { Caller } from "@/lib/access/caller";
import { audit, difference } from "@/lib/audit/record";
import type { Actor, Target } from "@/lib/audit/view";
import { db, type Rule } from "@/lib/db/client";
import { writeIn, type Tx } from "@/lib/db/write";
import { ruleFieldsSchema, ruleSchema, type RuleDefinition } from "@/lib/engine/rule-schema";
import type { JsonObject } from "@/lib/json/value";
import { stringifyJson } from "@/lib/json/write";
import { invalid } from "@/lib/wire/error";
import { idField, idParameter, pathId, readOnly } from "@/lib/wire/fields";
import { pageById, pageQuery, toPage, type Deleted, type Page } from "@/lib/wire/page";
import { validate } from "@/lib/wire/validate";
import { findPolicy, findRule, refuseStale } from "./find";
import { ruleDefinition, ruleView, type RuleView } from "./view";

const envelope = {
  policy_id: idField,
  version: idField.optional(),
  ...readOnly("id", "created_at", "updated_at"),
};

/** The rule's own fields pass through these, to be checked whole by `ruleSchema`. */
export const newRuleSchema = z.looseObject(envelope);
export const ruleChangeSchema = newRuleSchema.partial();
export const documentedRuleSchema = z.strictObject({ ...envelope, ...ruleFieldsSchema.shape });
export const rulesQuery = pageQuery.extend({ policy_id: idParameter.optional() });

function ownFields(input: z.output<typeof ruleChangeSchema>): JsonObject {
  const { policy_id, version, id, created_at, updated_at, ...fields } = input;
  return fields as JsonObject;
}

function target(rule: Rule): Target {
  return { type: "rule", id: rule.id, name: ruleView(rule).label ?? "" };
}

async function raisePolicyVersion(tx: Tx, id: number): Promise<void> {
  await tx.db.policy.update({ where: { id }, data: { version: { increment: 1 }, updatedAt: tx.now } });
  tx.notify("config");
}

export async function addRule(
  tx: Tx,
  actor: Actor,
  policyId: number,
  definition: RuleDefinition,
): Promise<Rule> {
  const definitionJson = stringifyJson(definition);
  const rule = await tx.db.rule.create({
    data: { workspaceId: tx.workspace.id, policyId, definitionJson, createdAt: tx.now, updatedAt: tx.now },
  });
  audit(tx, actor, "firewall_rule_create", target(rule), { policy_id: policyId, after: definition });
  await raisePolicyVersion(tx, policyId);
  return rule;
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
  { workspaceId, actor }: Caller,
  input: z.output<typeof newRuleSchema>,
): Promise<RuleView> {
  const definition = validate(ruleSchema, ownFields(input));
  return writeIn(workspaceId, async (tx) => {
    const policy = await findPolicy(tx.db, workspaceId, input.policy_id);
    return ruleView(await addRule(tx, actor, policy.id, definition));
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
  input: z.output<typeof ruleChangeSchema>,
): Promise<RuleView> {
  return writeIn(caller.workspaceId, async (tx) => {
    const before = await findRule(tx.db, caller.workspaceId, pathId(idText, "rule"));
    refuseStale("rule", before, input.version);
    if ((input.policy_id ?? before.policyId) !== before.policyId) {
      throw invalid("policy_id: a rule cannot move. Create it in the other policy and delete this one.");
    }
    const definition = validate(ruleSchema, merged(before, ownFields(input)));
    const details = difference(ruleDefinition(before), definition);
    if (!details) return ruleView(before);
    const data = { definitionJson: stringifyJson(definition), version: { increment: 1 }, updatedAt: tx.now };
    const rule = await tx.db.rule.update({ where: { id: before.id }, data });
    audit(tx, caller.actor, "firewall_rule_update", target(rule), { policy_id: rule.policyId, ...details });
    await raisePolicyVersion(tx, rule.policyId);
    return ruleView(rule);
  });
}

export function deleteRule({ workspaceId, actor }: Caller, idText: string): Promise<Deleted> {
  return writeIn(workspaceId, async (tx) => {
    const rule = await findRule(tx.db, workspaceId, pathId(idText, "rule"));
    await tx.db.rule.delete({ where: { id: rule.id } });
    audit(tx, actor, "firewall_rule_delete", target(rule), {
      policy_id: rule.policyId,
      before: ruleDefinition(rule),
    });
    await raisePolicyVersion(tx, rule.policyId);
    return { id: rule.id, deleted: true };
  });
}
