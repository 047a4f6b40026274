import { writeIn, type Tx } from "@/lib/db/write";
import type { Caller } from "./caller";

/** A member's change to what the gate is configured with. */
export function writeAs<T>(caller: Caller, work: (tx: Tx) => Promise<T>): Promise<T> {
  return writeIn(caller.workspaceId, work);
}
