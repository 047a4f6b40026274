import { randomBytes } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { StartupError } from "./startup-error";

export const DATABASE_FILE = "holdpoint.db";

export function secretFile(dataDir: string): string {
  return join(dataDir, "secret");
}

function createSecret(path: string): void {
  // Linking publishes a whole file or none, so two first starts agree on one secret.
  const draft = `${path}.${process.pid}`;
  try {
    writeFileSync(draft, `${randomBytes(32).toString("hex")}\n`, { mode: 0o600, flush: true });
    linkSync(draft, path);
  } catch (error) {
    if (!existsSync(path)) throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The secret in the data folder. One is made only for a database that is yet to be made. */
export function storedSecret(dataDir: string, mayCreate: boolean): string {
  const path = secretFile(dataDir);
  // In this order, because a first start beside this one makes the secret and then the database.
  const isNew = !statSync(join(dataDir, DATABASE_FILE), { throwIfNoEntry: false })?.size;
  if (!existsSync(path)) {
    if (!isNew || !mayCreate)
      throw new StartupError(
        `The secret is missing: set HOLDPOINT_SECRET to the one that the data was made with, or put its file back at ${path}.${isNew ? " That folder has no database either: check HOLDPOINT_DATA_DIR." : ""}`,
      );
    createSecret(path);
  }
  return readFileSync(path, "utf8").trim();
}
