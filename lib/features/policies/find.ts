import { ApiError, found } from "@/lib/base/wire/error";
import type { Db, Policy, Rule } from "@/lib/db/client";
import { inRunOrder, type StoredRule } from "./view";

export async function findPolicy(from: Db, workspaceId: number, id: number): Promise<Policy> {
  return found(await from.policy.findFirst({ where: { workspaceId, id } }), "policy");
}

export async function findRule(from: Db, workspaceId: number, id: number): Promise<Rule> {
  return found(await from.rule.findFirst({ where: { workspaceId, id } }), "rule");
}

export async function rulesInOrder(from: Db, policy: Policy): Promise<StoredRule[]> {
  return inRunOrder(await from.rule.findMany({ where: { policyId: policy.id } }));
}

export function refuseStale(thing: string, stored: { version: number }, sent: number | undefined): void {
  if (sent === undefined || sent === stored.version) return;
  throw new ApiError(
    409,
    "stale_version",
    `version: someone else changed this ${thing}, which is now at version ${stored.version}. Read it again and redo your change.`,
  );
}
