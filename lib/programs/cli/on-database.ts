import { readConfig } from "@/lib/base/runtime/read-config";
import { openDatabase } from "@/lib/db/open";

/** Runs a command on the database directly, and prints its result as JSON. */
export async function onDatabase(command: () => Promise<object>): Promise<void> {
  const database = await openDatabase(readConfig(process.env));
  try {
    console.log(JSON.stringify(await command()));
  } finally {
    await database.close();
  }
}
