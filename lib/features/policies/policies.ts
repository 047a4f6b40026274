import type { z } from "zod";
import { ApiError } from "@/lib/base/wire/error";
import { expectedField, refuseChanged } from "@/lib/base/wire/expected";
import { idField, pathId, readOnly } from "@/lib/base/wire/fields";
import { pageById, toPage, type Deleted, type Page, type PageQuery } from "@/lib/base/wire/page";
import { db } from "@/lib/db/client";
import type { Caller } from "@/lib/features/access/caller";
import { audit } from "@/lib/features/audit/record";
import { endGrants } from "@/lib/features/grants/end";
import { POLICY_DEFAULTS, policyFieldsSchema, type PolicyFields } from "./document";
import { findPolicy, refuseStale } from "./find";
import { requireMayEdit, revise } from "./revise";
import { policyFields, policyView, ruleDefinition, type PolicyView } from "./view";
import { writeAs } from "./weakening/write-as";

const policyInput = policyFieldsSchema
  .extend({ version: idField, ...readOnly("id", "created_at", "updated_at") })
  .partial();
export const policyChangeSchema = policyInput.extend(expectedField);
export const policySchema = policyInput.required({ name: true });

function ownFields({
  version,
  id,
  created_at,
  updated_at,
  ...fields
}: z.output<typeof policyInput>): Partial<PolicyFields> {
  return fields;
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
  const fields = { name: input.name, ...POLICY_DEFAULTS, ...ownFields(input) };
  return writeAs(caller, async (tx) => policyView((await revise(tx, caller, null, { fields })).policy));
}

export function updatePolicy(
  caller: Caller,
  idText: string,
  { expected, ...input }: z.output<typeof policyChangeSchema>,
): Promise<PolicyView> {
  return writeAs(caller, async (tx) => {
    const before = await findPolicy(tx.db, caller.workspaceId, pathId(idText, "policy"));
    refuseStale("policy", before, input.version);
    refuseChanged(policyView(before), expected);
    const { policy } = await revise(tx, caller, before, {
      fields: { ...policyFields(before), ...ownFields(input) },
    });
    return policyView(policy);
  });
}

/** Its versions go with it, so the audit entry keeps the whole of the last one. */
export function deletePolicy(caller: Caller, idText: string): Promise<Deleted> {
  const { workspaceId, actor } = caller;
  const id = pathId(idText, "policy");
  return writeAs(caller, async (tx) => {
    const policy = await findPolicy(tx.db, workspaceId, id);
    requireMayEdit(caller, policyFields(policy));
    const key = await tx.db.key.findFirst({ where: { workspaceId, policyId: id, revokedAt: null } });
    if (key)
      throw new ApiError(
        409,
        "policy_in_use",
        `The key "${key.name}" uses this policy. Give it another one first.`,
      );
    const rules = (await tx.db.rule.findMany({ where: { policyId: id } })).map(ruleDefinition);
    await endGrants(tx, { policyId: id }, "policy_changed", actor);
    await tx.db.policy.delete({ where: { id } });
    const before = { ...policyFields(policy), rules };
    audit(tx, actor, "firewall_policy_delete", { type: "policy", id, name: policy.name }, { before });
    tx.notify("config");
    return { id, deleted: true };
  });
}
