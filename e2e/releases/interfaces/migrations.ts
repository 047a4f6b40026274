import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Each migration's SHA-256, by its path in the checkout. */
export function hashMigrations(checkout: string): Record<string, string> {
  const paths = ["sqlite", "postgresql"]
    .map((dialect) => `prisma/${dialect}/migrations`)
    .flatMap((folder) => readdirSync(join(checkout, folder)).map((name) => `${folder}/${name}`));
  const hash = (path: string) =>
    createHash("sha256")
      .update(readFileSync(join(checkout, path)))
      .digest("hex");
  return Object.fromEntries(paths.map((path) => [path, hash(path)]));
}
