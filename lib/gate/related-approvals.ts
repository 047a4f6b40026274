import { addSeconds } from "@/lib/base/wire/time";
import { selectRows } from "@/lib/db/select-rows";
import type { Tx } from "@/lib/db/write";
import { rosterOf, type Roster } from "@/lib/features/access/roster";
import type { Approval } from "@/lib/features/approvals/record";
import { withVotes } from "@/lib/features/approvals/votes";

/** The approvals that bear on a transaction's calls, with those that it makes, so that each call sees the ones before. */
export class RelatedApprovals {
  readonly #byId = new Map<string, Approval>();
  readonly #byMatchKey = new Map<string, Approval[]>();

  /** Loaded only if there are votes to count. */
  roster: Roster = new Map();

  static async load(tx: Tx, ids: string[], matchKeys: string[]): Promise<RelatedApprovals> {
    const related = new RelatedApprovals();
    // A rejection still matters until its cooldown is over.
    const after = addSeconds(tx.now, -tx.workspace.cooldownSeconds);
    const { db, workspace } = tx;
    const named = await selectRows(db, "approval", workspace.id, "id", ids);
    const matched = await selectRows(db, "approval", workspace.id, "matchKey", matchKeys, {
      column: "endsAt",
      after,
    });
    const rows = [...named, ...matched].sort((a, b) => a.seq - b.seq);
    for (const approval of await withVotes(db, workspace.id, rows)) related.add(approval);
    if (rows.some((row) => row.state === "approved")) related.roster = await rosterOf.current(tx);
    return related;
  }

  add(approval: Approval): void {
    if (this.#byId.has(approval.id)) return;
    this.#byId.set(approval.id, approval);
    if (!this.#byMatchKey.get(approval.matchKey)?.push(approval))
      this.#byMatchKey.set(approval.matchKey, [approval]);
  }

  named(ids: string[]): Approval[] {
    return ids.flatMap((id) => this.#byId.get(id) ?? []);
  }

  /** Oldest first. */
  matching(matchKey: string): Approval[] {
    return this.#byMatchKey.get(matchKey) ?? [];
  }
}
