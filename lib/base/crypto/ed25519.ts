import { createPrivateKey, createPublicKey, type KeyObject } from "node:crypto";

// Node takes no raw Ed25519 keys. These are the fixed DER headers of RFC 8410.
const PKCS8 = Buffer.from("302e020100300506032b657004220420", "hex");
const SPKI = Buffer.from("302a300506032b6570032100", "hex");

export function privateKeyFromSeed(seed: Buffer): KeyObject {
  return createPrivateKey({ key: Buffer.concat([PKCS8, seed]), format: "der", type: "pkcs8" });
}

export function publicKeyFromHex(hex: string): KeyObject {
  const key = Buffer.concat([SPKI, Buffer.from(hex, "hex")]);
  return createPublicKey({ key, format: "der", type: "spki" });
}

export function publicHexOf(privateKey: KeyObject): string {
  const der = createPublicKey(privateKey).export({ format: "der", type: "spki" });
  return der.subarray(SPKI.length).toString("hex");
}
