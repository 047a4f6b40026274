import type { z } from "zod";
import type { JsonObject } from "@/lib/base/json/value";
import { ApiError } from "@/lib/base/wire/error";
import { isSameValue } from "@/lib/engine/edits";
import type { Caller } from "@/lib/features/access/caller";
import { keysOf } from "@/lib/features/access/key-lookup";
import { rosterOf } from "@/lib/features/access/roster";
import { readEdits, refuseIfDoomed } from "./check-edits";
import { decideAsMember, type ballotSchema, type Decided, type SentEdits } from "./decide";
import { decidesAlone } from "./decides-alone";
import type { Asked } from "./demands";
import { isEdited } from "./edits";
import { readAsMember } from "./read";
import type { Approval } from "./record";
import { loadShownArgs, type Shown } from "./shown-args";

async function shownOf(approval: Approval): Promise<Shown | undefined> {
  return (await loadShownArgs(approval.workspaceId, [approval])).get(approval.id);
}

async function check(
  caller: Caller,
  approval: Approval,
  given: JsonObject,
  mustBeQuick: boolean,
): Promise<SentEdits> {
  const shown = await shownOf(approval);
  const keys = await keysOf.recent(caller.workspaceId);
  const roster = await rosterOf.recent(caller.workspaceId);
  const key = keys.get(approval.keyId);
  const isMet = (asked?: Asked): boolean => decidesAlone(caller, approval, { keys, roster }, asked);
  try {
    const checked = readEdits(approval, shown, given);
    const couldResolve = approval.votes.length === 0 && isMet();
    if (key && couldResolve && checked.edits.length > 0)
      await refuseIfDoomed(approval, shown, checked.edits, { key, isMet, mustBeQuick });
    return checked;
  } catch (error) {
    if (error instanceof ApiError) return error;
    throw error;
  }
}

/** True also for a request that is sent again because its reply was lost. */
async function hasJustThese(approval: Approval, given: JsonObject): Promise<boolean> {
  const shown = isEdited(approval) ? await shownOf(approval) : undefined;
  if (!shown?.edits) return false;
  try {
    const { edits } = readEdits(approval, shown, given);
    return isSameValue(edits.toSorted(byPath), shown.edits.toSorted(byPath));
  } catch (error) {
    if (error instanceof ApiError) return false;
    throw error;
  }
}

const byPath = (a: { path: string }, b: { path: string }): number => a.path.localeCompare(b.path);

/** Checks the edits before the workspace is locked. What they are checked against never changes while it is pending. */
export async function decideWithEdits(
  caller: Caller,
  id: string,
  { edits, ...ballot }: z.output<typeof ballotSchema> & { edits: JsonObject },
  mustBeQuick: boolean,
): Promise<Decided> {
  const known = await readAsMember(caller, id);
  const sent = known.state === "pending" ? await check(caller, known, edits, mustBeQuick) : undefined;
  const decided = await decideAsMember(caller, id, ballot, sent);
  const { approval, alreadyResolved } = decided;
  return {
    ...decided,
    editsApplied: alreadyResolved ? await hasJustThese(approval, edits) : isEdited(approval),
  };
}
