import { randomUUID } from "node:crypto";
import { seal, unseal } from "@/lib/base/crypto/seal";

export function newSecretCheck(): string {
  return seal(randomUUID(), "instance");
}

/** Whether the configured secret is the one with which a database's `secretCheck` was made. */
export function secretMatches(secretCheck: string): boolean {
  try {
    unseal(secretCheck, "instance");
    return true;
  } catch {
    return false;
  }
}
