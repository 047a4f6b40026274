import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";

// One of the scrypt settings that OWASP recommends: 32 MiB, three passes.
const COST = { N: 2 ** 15, r: 8, p: 3 };

function stretch(password: string, salt: string, cost: typeof COST): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const options = { ...cost, maxmem: 256 * cost.N * cost.r };
    scrypt(password.normalize("NFKC"), salt, 32, options, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("hex");
  const key = await stretch(password, salt, COST);
  return ["scrypt", COST.N, COST.r, COST.p, salt, key.toString("hex")].join("$");
}

/** Takes as long without a stored hash, so that timing does not tell which emails have accounts. */
export async function verifyPassword(password: string, stored: string | null | undefined): Promise<boolean> {
  if (!stored) return hashPassword(password).then(() => false);
  const [, N, r, p, salt = "", key = ""] = stored.split("$");
  const actual = await stretch(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return timingSafeEqual(actual, Buffer.from(key, "hex"));
}
