import { hkdfSync } from "node:crypto";
import { config } from "@/lib/base/runtime/config";

const derived = new Map<string, Buffer>();

/** A 32-byte key for one purpose, from the root secret. */
export function deriveKey(purpose: string): Buffer {
  const { secret } = config();
  const name = `${purpose}\n${secret}`;
  const key = derived.get(name) ?? Buffer.from(hkdfSync("sha256", secret, "holdpoint", purpose, 32));
  derived.set(name, key);
  return key;
}
