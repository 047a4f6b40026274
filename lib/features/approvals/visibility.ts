import { notFound } from "@/lib/base/wire/error";
import { db, type Db, type Prisma } from "@/lib/db/client";
import { selectRows } from "@/lib/db/select-rows";
import type { Caller } from "@/lib/features/access/caller";
import { readTeammate, type Teammate } from "@/lib/features/access/roster";
import { mayDecide, namingsOf, type Reviewed } from "./demands";
import { escalationOf, firedSteps } from "./escalation";
import type { State } from "./record";

type Seen = Omit<Reviewed, "demandsJson">;

/** Each is a parameter of the list's query, and SQLite takes 999. */
const MOST_KINDS = 500;

export function maySee(member: Teammate, hold: Seen): boolean {
  return mayDecide({ namings: namingsOf(hold), fired: firedSteps(hold) }, member);
}

/** To a reviewer, a hold that is not theirs answers as one that does not exist. */
export async function requireVisible(from: Db, caller: Caller, hold: Seen): Promise<void> {
  if (caller.role === "reviewer" && !maySee(await readTeammate(from, caller), hold))
    throw notFound("approval");
}

/** Loads these approvals, and returns the function that says whether one of them must not be mentioned to the member. */
export async function hiddenAmong(caller: Caller, ids: string[]): Promise<(id: string | null) => boolean> {
  if (caller.role !== "reviewer" || ids.length === 0) return () => false;
  const member = await readTeammate(db(), caller);
  const rows = await selectRows(db(), "approval", caller.workspaceId, "id", ids);
  const seen = new Set<string | null>(rows.filter((row) => maySee(member, row)).map(({ id }) => id));
  return (id) => !seen.has(id);
}

/** How far a hold must have escalated for them to see it. Undefined if they never will. */
function seenFrom(member: Teammate, hold: Omit<Seen, "escalatedSeconds">): number | undefined {
  return [0, ...escalationOf(hold).map((step) => step.after_seconds)].find((escalatedSeconds) =>
    maySee(member, { ...hold, escalatedSeconds }),
  );
}

/**
 * The filter for the holds, in that state or in any, that a member may see. Holds name people in few ways, so each way
 * is tried once and the database does the rest.
 */
export async function visibleTo(caller: Caller, state?: State): Promise<Prisma.ApprovalWhereInput> {
  if (caller.role !== "reviewer") return {};
  const { workspaceId } = caller;
  const member = await readTeammate(db(), caller);
  const kinds = await db().approval.groupBy({
    by: ["namingsKey"],
    where: { workspaceId, state, namingsKey: { not: null } },
    _max: { seq: true },
  });
  const samples = await db().approval.findMany({
    where: { seq: { in: kinds.flatMap(({ _max }) => _max.seq ?? []) } },
    select: { seq: true, namingsKey: true, namingsJson: true, escalationJson: true },
  });
  const theirs = samples
    .sort((a, b) => b.seq - a.seq)
    .flatMap((sample) => {
      const from = seenFrom(member, sample);
      return from === undefined || !sample.namingsKey ? [] : { key: sample.namingsKey, from };
    })
    .slice(0, MOST_KINDS);
  // Always with 0, because Prisma drops an empty OR that is nested, and would then match every hold.
  const stages = new Set([0, ...theirs.map(({ from }) => from)]);
  return {
    OR: [...stages].map((gte) => ({
      namingsKey: { in: theirs.flatMap(({ key, from }) => (from === gte ? key : [])) },
      escalatedSeconds: { gte },
    })),
  };
}
