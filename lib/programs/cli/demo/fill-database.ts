import type { Config } from "@/lib/base/runtime/config";
import { setDatabase } from "@/lib/db/client";
import { openDatabase } from "@/lib/db/open";
import { HISTORY_MS, playHistory } from "./history";
import { createSampleWorkspace, type SampleWorkspace } from "./workspace";

/** Writes the sample workspace and its history, on a connection of its own whose clock starts a week ago. */
export async function fillDatabase(config: Config, password: string): Promise<SampleWorkspace> {
  const database = await openDatabase(config);
  const clock = { at: Date.now() - HISTORY_MS };
  const now = (): Date => new Date(clock.at);
  setDatabase({ ...database, now, lock: async () => now() });
  // The data is thrown away, so its hundreds of commits need not wait for the disk.
  await database.writer.$executeRaw`PRAGMA synchronous = OFF`;
  const workspace = await createSampleWorkspace(password);
  await playHistory(workspace, clock);
  await database.close();
  return workspace;
}
