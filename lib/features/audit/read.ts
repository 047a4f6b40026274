import { setImmediate as nextTurn } from "node:timers/promises";
import pLimit from "p-limit";
import { db, type AuditEntry } from "@/lib/db/client";
import { auditView, type AuditView } from "./view";

const CHUNK = 200;
/** However many logs are being read, a turn of the event loop takes one chunk, and so agents are answered in between. */
const inTurn = pLimit(1);

/** A row whose JSON was damaged still takes its place in the chain, where its hash fails. */
function viewEvenIfDamaged(row: AuditEntry): AuditView {
  try {
    return auditView(row);
  } catch {
    const detailsJson = JSON.stringify({ damaged: [row.actorJson, row.targetJson, row.detailsJson] });
    return auditView({ ...row, actorJson: "{}", targetJson: "{}", detailsJson });
  }
}

/** The entries past `after` and up to `lastSeq`, oldest first, a chunk in memory at a time. */
export async function* readEntries(
  workspaceId: number,
  after: number,
  lastSeq: number,
): AsyncGenerator<AuditView[]> {
  for (;;) {
    // From the start, a row that was planted below number 1 must show too.
    const where = { workspaceId, seq: { gt: after || undefined, lte: lastSeq } };
    const rows = await inTurn(() =>
      nextTurn().then(() => db().auditEntry.findMany({ where, orderBy: { seq: "asc" }, take: CHUNK })),
    );
    if (rows.length === 0) return;
    yield rows.map(viewEvenIfDamaged);
    after = rows.at(-1)?.seq ?? lastSeq;
  }
}
