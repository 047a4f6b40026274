import { z } from "zod";
import type { Caller } from "@/lib/access/caller";
import { audit, difference } from "@/lib/audit/record";
import type { Actor, Target } from "@/lib/audit/view";
import { db, type Policy } from "@/lib/db/client";
import { writeIn, type Tx } from "@/lib/db/write";
import { showArgsSchema } from "@/lib/engine/rule-schema";
import { ApiError } from "@/lib/wire/error";
import { idField, nameField, pathId, readOnly } from "@/lib/wire/fields";
import { pageById, toPage, type Deleted, type Page, type PageQuery } from "@/lib/wire/page";
import { findPolicy, refuseStale } from "./find";
import { policyFields, policyView, ruleDefinition, type PolicyFields, type PolicyView } from "./view";

export const policyChangeSchema = z
  .strictObject({
    name: nameField,
    enabled: z.boolean(),
    is_default: z.boolean(),
    default_verdict: z.enum(["allow", "audit", "deny", "pending_approval"]),
    show_args: showArgsSchema,
    version: idField,
    ...readOnly("id", "created_at", "updated_at"),
  })
  .partial();
export const policySchema = policyChangeSchema.required({ name: true });

const DEFAULTS = { enabled: true, is_default: false, default_verdict: "audit" as const, show_args: [] };

function target({ id, name }: Policy): Target {
  return { type: "policy", id, name };
}

function columns(
  fields: PolicyFields,
): Omit<Policy, "id" | "workspaceId" | "version" | "createdAt" | "updatedAt"> {
  const { name, enabled, is_default: isDefault, default_verdict: defaultVerdict } = fields;
  return { name, enabled, isDefault, defaultVerdict, showArgsJson: JSON.stringify(fields.show_args) };
}

/** Checks that the name is free, and takes the default's place if asked to. */
async function makeRoom(tx: Tx, actor: Actor, fields: PolicyFields, ownId = 0): Promise<void> {
  const others = { workspaceId: tx.workspace.id, id: { not: ownId } };
  if (await tx.db.policy.findFirst({ where: { ...others, name: fields.name } })) {
    throw new ApiError(409, "name_taken", "name: another policy has this name. Choose a different one.");
  }
  const former =
    fields.is_default && (await tx.db.policy.findFirst({ where: { ...others, isDefault: true } }));
  if (former) await changePolicy(tx, actor, former, { is_default: false });
}

export async function addPolicy(
  tx: Tx,
  actor: Actor,
  input: Partial<PolicyFields> & { name: string },
): Promise<Policy> {
  const fields = { ...DEFAULTS, ...input };
  await makeRoom(tx, actor, fields);
  const data = { ...columns(fields), workspaceId: tx.workspace.id, createdAt: tx.now, updatedAt: tx.now };
  const policy = await tx.db.policy.create({ data });
  audit(tx, actor, "firewall_policy_create", target(policy), { after: policyFields(policy) });
  tx.notify("config");
  return policy;
}

async function changePolicy(
  tx: Tx,
  actor: Actor,
  before: Policy,
  input: Partial<PolicyFields>,
): Promise<Policy> {
  const fields = { ...policyFields(before), ...input };
  const details = difference(policyFields(before), policyFields({ ...before, ...columns(fields) }));
  if (!details) return before;
  await makeRoom(tx, actor, fields, before.id);
  const data = { ...columns(fields), version: { increment: 1 }, updatedAt: tx.now };
  const policy = await tx.db.policy.update({ where: { id: before.id }, data });
  audit(tx, actor, "firewall_policy_update", target(policy), details);
  tx.notify("config");
  return policy;
}

export async function listPolicies(workspaceId: number, query: PageQuery): Promise<Page<PolicyView>> {
  return toPage(
    await db().policy.findMany(pageById({ workspaceId }, query)),
    query,
    (row) => row.id,
    policyView,
  );
}

export async function readPolicy(workspaceId: number, idText: string): Promise<PolicyView> {
  return policyView(await findPolicy(db(), workspaceId, pathId(idText, "policy")));
}

export function createPolicy(caller: Caller, input: z.output<typeof policySchema>): Promise<PolicyView> {
  return writeIn(caller.workspaceId, async (tx) => policyView(await addPolicy(tx, caller.actor, input)));
}

export function updatePolicy(
  caller: Caller,
  idText: string,
  input: z.output<typeof policyChangeSchema>,
): Promise<PolicyView> {
  return writeIn(caller.workspaceId, async (tx) => {
    const policy = await findPolicy(tx.db, caller.workspaceId, pathId(idText, "policy"));
    refuseStale("policy", policy, input.version);
    return policyView(await changePolicy(tx, caller.actor, policy, input));
  });
}

export function deletePolicy({ workspaceId, actor }: Caller, idText: string): Promise<Deleted> {
  const id = pathId(idText, "policy");
  return writeIn(workspaceId, async (tx) => {
    const policy = await findPolicy(tx.db, workspaceId, id);
    const key = await tx.db.key.findFirst({ where: { workspaceId, policyId: id, revokedAt: null } });
    if (key)
      throw new ApiError(
        409,
        "policy_in_use",
        `The key "${key.name}" uses this policy. Give it another one first.`,
      );
    const rules = (await tx.db.rule.findMany({ where: { policyId: id } })).map(ruleDefinition);
    await tx.db.policy.delete({ where: { id } });
    audit(tx, actor, "firewall_policy_delete", target(policy), {
      before: { ...policyFields(policy), rules },
    });
    tx.notify("config");
    return { id, deleted: true };
  });
}
