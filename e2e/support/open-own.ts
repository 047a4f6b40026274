import { onTestFinished } from "vitest";
import { readConfig } from "@/lib/base/runtime/read-config";
import { openDatabase } from "@/lib/db/open";
import type { Env } from "./storage";

/** Opens a database inside this process until the test ends. */
export async function openOwn(env: Env) {
  const database = await openDatabase(readConfig({ ...env, HOLDPOINT_LOG_LEVEL: "silent" }));
  onTestFinished(database.close);
  return database;
}
