import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const FOLDER = fileURLToPath(new URL("../../../shared/data", import.meta.url));

/** Public test vectors sit beside the repository. Tests skip without them, except in CI. */
export const hasPublicData: boolean = existsSync(FOLDER);

if (!hasPublicData && process.env.CI) throw new Error(`CI needs the public test data in ${FOLDER}`);

export function publicData(relativePath: string): string {
  return join(FOLDER, relativePath);
}
