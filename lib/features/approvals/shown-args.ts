import { seal, unseal } from "@/lib/base/crypto/seal";
import { parseJson } from "@/lib/base/json/parse";
import { stringifyJson } from "@/lib/base/json/write";
import { addSeconds } from "@/lib/base/wire/time";
import { db, now, type ShownArgs as Row } from "@/lib/db/client";
import { selectRows } from "@/lib/db/select-rows";
import { sharedRead } from "@/lib/db/shared-read";
import { write, type Tx } from "@/lib/db/write";
import type { Edit } from "@/lib/engine/edits";
import type { Recalled } from "@/lib/engine/recalled-schema";
import type { ShownArg } from "@/lib/engine/shown-args-schema";
import { settingsOf } from "@/lib/features/settings/view";
import type { Approval } from "./record";

const CHUNK = 500;

/** What a card shows beside the arguments. It is kept, and erased, with them. */
export interface Aside {
  context: ShownArg[] | null;
  recalled: Recalled | null;
}

export interface Shown extends Partial<Aside> {
  args: ShownArg[] | null;
  edits?: Edit[] | null;
}

function owner(part: "arguments" | "aside" | "edits", approvalId: string): string {
  return `${part} of approval ${approvalId}`;
}

function keptSince(retentionDays: number): Date {
  return addSeconds(now(), -retentionDays * 86_400);
}

export function storeShownArgs(tx: Tx, approvalId: string, args: Shown["args"], aside: Aside | null): void {
  tx.insert("shownArgs", {
    approvalId,
    workspaceId: tx.workspace.id,
    sealed: seal(JSON.stringify(args), owner("arguments", approvalId)),
    sealedAside: aside && seal(JSON.stringify(aside), owner("aside", approvalId)),
  });
}

/** An approval ends no sooner than its claim, so these are there for it whatever the retention. */
export async function storeEdits(tx: Tx, approvalId: string, edits: Edit[]): Promise<void> {
  const sealedEdits = seal(stringifyJson(edits), owner("edits", approvalId));
  await tx.db.shownArgs.update({
    where: { approvalId },
    data: { sealedEdits },
    select: { approvalId: true },
  });
}

function openEdits(approvalId: string, sealedEdits: string | null = null): Edit[] | null {
  return sealedEdits === null ? null : (parseJson(unseal(sealedEdits, owner("edits", approvalId))) as Edit[]);
}

/** Reads the edits now, and leaves opening them for when the workspace is not locked. */
export async function fetchEdits(tx: Tx, approvalId: string): Promise<() => Edit[] | null> {
  const where = { approvalId, workspaceId: tx.workspace.id };
  const row = await tx.db.shownArgs.findFirst({ where, select: { sealedEdits: true } });
  return () => openEdits(approvalId, row?.sealedEdits);
}

function open({ approvalId, sealed, sealedAside, sealedEdits }: Row): Shown {
  const args = JSON.parse(unseal(sealed, owner("arguments", approvalId))) as Shown["args"];
  const aside = sealedAside && (JSON.parse(unseal(sealedAside, owner("aside", approvalId))) as Aside);
  return { args, ...aside, edits: openEdits(approvalId, sealedEdits) };
}

const readRow = sharedRead(
  (db, workspaceId, ids) => selectRows(db, "shownArgs", workspaceId, "approvalId", ids),
  (row) => row.approvalId,
);

/** By approval id. Values past their time are left out, whether or not they have been erased yet. */
export async function loadShownArgs(workspaceId: number, approvals: Approval[]): Promise<Map<string, Shown>> {
  const showing = approvals.filter((approval) => approval.showsArgs);
  if (showing.length === 0) return new Map();
  const since = keptSince((await settingsOf.recent(workspaceId)).shown_args_retention_days);
  const ids = showing.filter((approval) => approval.endsAt > since).map((approval) => approval.id);
  const rows = (await Promise.all(ids.map((id) => readRow(workspaceId, id)))).filter(
    (row) => row !== undefined,
  );
  return new Map(rows.map((row) => [row.approvalId, open(row)]));
}

export async function eraseOldShownArgs(): Promise<void> {
  for (const { id, shownArgsRetentionDays } of await db().workspace.findMany()) {
    const where = { workspaceId: id, approval: { endsAt: { lte: keptSince(shownArgsRetentionDays) } } };
    for (;;) {
      const due = await db().shownArgs.findMany({ where, select: { approvalId: true }, take: CHUNK });
      if (due.length === 0) break;
      await write(({ db }) =>
        db.shownArgs.deleteMany({ where: { approvalId: { in: due.map((row) => row.approvalId) } } }),
      );
    }
  }
}
