import type { Approval } from "@/lib/approvals/record";
import { selectRows } from "@/lib/db/select-rows";
import type { Tx } from "@/lib/db/write";
import { addSeconds } from "@/lib/wire/time";

/** The approvals that bear on a transaction's calls, with those that it makes, so that each call sees the ones before. */
export class Docket {
  readonly #byId = new Map<string, Approval>();
  readonly #byMatchKey = new Map<string, Approval[]>();

  static async load(tx: Tx, ids: string[], matchKeys: string[]): Promise<Docket> {
    const docket = new Docket();
    // A rejection still matters until its cooldown is over.
    const after = addSeconds(tx.now, -tx.workspace.cooldownSeconds);
    const named = await selectRows(tx.db, "approval", "id", ids);
    const matched = await selectRows(tx.db, "approval", "matchKey", matchKeys, { column: "endsAt", after });
    for (const approval of [...named, ...matched].sort((a, b) => a.seq - b.seq)) {
      if (approval.workspaceId === tx.workspace.id) docket.add(approval);
    }
    return docket;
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
