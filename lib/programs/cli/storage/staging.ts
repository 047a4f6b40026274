import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "@/lib/base/runtime/config";
import { openDatabase } from "@/lib/db/open";

/** A folder in which to make a file whole, so that one rename on the same disk then publishes it. */
export async function inStaging<T>(parent: string, work: (folder: string) => Promise<T>): Promise<T> {
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  const folder = mkdtempSync(join(parent, ".holdpoint-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Migrates the SQLite database in this folder, checks the secret against it and runs `work` on it. */
export async function onCopy<T>(config: Config, dataDir: string, work: () => Promise<T>): Promise<T> {
  const database = await openDatabase({ ...config, dataDir, databaseUrl: null });
  try {
    return await work();
  } finally {
    await database.close();
  }
}

export function report(json: boolean | undefined, result: object, ...lines: (string | null)[]): void {
  console.log(json ? JSON.stringify(result) : lines.filter(Boolean).join("\n"));
}
