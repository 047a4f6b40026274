import { randomBytes, scrypt } from "node:crypto";

// One of the scrypt settings that OWASP recommends: N, r and p for 32 MiB and three passes.
const SCHEME = `scrypt$${2 ** 15}$8$3`;

/** A hash's cost and salt: all of it but the key. */
export function hashSettings(hash: string): string {
  return hash.slice(0, hash.lastIndexOf("$"));
}

/** With `like`, it takes that hash's cost and salt, so the same password gives the same hash. */
export function hashPassword(password: string, like?: string | null): Promise<string> {
  const settings = like ? hashSettings(like) : `${SCHEME}$${randomBytes(16).toString("hex")}`;
  const [, N, r, p, salt = ""] = settings.split("$");
  const options = { N: Number(N), r: Number(r), p: Number(p), maxmem: 256 * Number(N) * Number(r) };
  return new Promise((resolve, reject) => {
    scrypt(password.normalize("NFKC"), salt, 32, options, (error, key) =>
      error ? reject(error) : resolve(`${settings}$${key.toString("hex")}`),
    );
  });
}
