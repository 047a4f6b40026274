import { isoOrNull } from "@/lib/base/wire/time";
import type { Key } from "@/lib/db/client";
import type { KeyScope } from "@/lib/features/access/roles";
import { policyInForce, type PolicySet } from "@/lib/features/policies/in-force";

export type KeyFields = {
  name: string;
  scopes: KeyScope[];
  policy_id: number | null;
  owner_email: string | null;
  rate_limit_per_minute: number | null;
  expires_at: string | null;
};

export type KeyView = KeyFields & {
  id: number;
  prefix: string;
  policy_in_force: { id: number; name: string } | null;
  /** When the secret from before the last rotation stops working, or stopped. */
  old_secret_until: string | null;
  revoked_at: string | null;
  created_at: string;
};

/** What an admin can edit. */
export function keyFields(key: Key): KeyFields {
  return {
    name: key.name,
    scopes: key.scopes.split(",") as KeyScope[],
    policy_id: key.policyId,
    owner_email: key.ownerEmail,
    rate_limit_per_minute: key.ratePerMinute,
    expires_at: isoOrNull(key.expiresAt),
  };
}

export function keyView(key: Key, policies: PolicySet): KeyView {
  const policy = policyInForce(policies, key.policyId);
  return {
    id: key.id,
    ...keyFields(key),
    prefix: key.prefix,
    policy_in_force: policy && { id: policy.id, name: policy.name },
    old_secret_until: isoOrNull(key.previousUntil),
    revoked_at: isoOrNull(key.revokedAt),
    created_at: key.createdAt.toISOString(),
  };
}
