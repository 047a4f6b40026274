import { inject, onTestFinished } from "vitest";
import { createStorage, type Env } from "./storage";

/** An empty database of this project's kind, removed when the test ends. */
export async function ownStorage(): Promise<Env> {
  const storage = await createStorage(inject("database"), inject("clusterUrl"));
  onTestFinished(storage.remove);
  return storage.env;
}
