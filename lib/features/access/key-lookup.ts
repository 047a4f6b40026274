import { LRUCache } from "lru-cache";
import { hashCredential } from "@/lib/base/crypto/credential";
import { ApiError } from "@/lib/base/wire/error";
import { db, now, type Key } from "@/lib/db/client";
import { workspaceCache } from "@/lib/db/workspace-cache";
import type { KeyScope } from "./roles";

/** A key in use, with what it takes to check it again inside a transaction. */
export interface Agent {
  key: Key;
  presentedHash: string;
  scope: KeyScope;
}

export const keysOf = workspaceCache(async (from, workspaceId) => {
  const keys = await from.key.findMany({ where: { workspaceId, revokedAt: null } });
  return new Map(keys.map((key) => [key.id, key]));
});

/** Which key a secret was made for never changes. Whether it still works is for `admit` to say. */
const keyOfHash = new LRUCache<string, { id: number; workspaceId: number }>({ max: 10_000 });

/** The key if it works at this time for this secret and scope; else why not. */
export function admit(key: Key | null | undefined, hash: string, scope: KeyScope, at: Date): Key | ApiError {
  const inOverlap = key?.previousHash === hash && key.previousUntil !== null && key.previousUntil > at;
  if (!key || key.revokedAt || (key.expiresAt && key.expiresAt <= at) || (key.hash !== hash && !inOverlap)) {
    return new ApiError(
      401,
      "invalid_key",
      "The key is missing, unknown, expired or revoked. Make one on the Connect page.",
    );
  }
  if (key.scopes.split(",").includes(scope)) return key;
  return new ApiError(403, "scope_required", `This route needs a key with the scope ${scope}.`);
}

async function findKey(hash: string): Promise<Key | null | undefined> {
  const known = keyOfHash.get(hash);
  const cached = known && (await keysOf.recent(known.workspaceId)).get(known.id);
  if (cached) return cached;
  const key = await db().key.findFirst({ where: { OR: [{ hash }, { previousHash: hash }] } });
  if (key) keyOfHash.set(hash, { id: key.id, workspaceId: key.workspaceId });
  return key;
}

export async function authenticateKey(secret: string | null, scope: KeyScope): Promise<Agent> {
  const presentedHash = hashCredential(secret ?? "");
  const key = admit(secret ? await findKey(presentedHash) : null, presentedHash, scope, now());
  if (key instanceof ApiError) throw key;
  return { key, presentedHash, scope };
}
