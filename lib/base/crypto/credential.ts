import { hash, randomBytes } from "node:crypto";

export interface Credential {
  /** Shown once, never stored. */
  secret: string;
  hash: string;
  /** Enough of the start to tell two apart in a list. */
  prefix: string;
}

/** A fast hash is enough: the secret is 256 random bits. */
export function hashCredential(secret: string): string {
  return hash("sha256", secret);
}

export function newCredential(kind: "key" | "tok" | "inv" | "ses"): Credential {
  const secret = `hp_${kind}_${randomBytes(32).toString("base64url")}`;
  return { secret, hash: hashCredential(secret), prefix: secret.slice(0, 11) };
}
