import { db } from "@/lib/db/client";
import { write, writeIn } from "@/lib/db/write";
import { audit, COMMAND_LINE } from "@/lib/features/audit/record";
import { endGrants } from "@/lib/features/grants/end";
import { withdrawChunk } from "./withdraw";

/** What a backup holds as open may have been used or ended since, so a restore ends it all. */
export async function endAllThatWasOpen(): Promise<{ approvals_ended: number; grants_ended: number }> {
  const count = async (): Promise<[number, number]> => [
    await db().approval.count({ where: { endedReason: "restored" } }),
    await db().grant.count({ where: { endedReason: "restored" } }),
  ];
  const before = await count();
  for (const { id, name } of await db().workspace.findMany()) {
    await writeIn(id, async (tx) => {
      audit(tx, COMMAND_LINE, "workspace_restore", { type: "workspace", id, name });
      await endGrants(tx, {}, "restored", COMMAND_LINE);
    });
    // One transaction for them all could run past its time limit.
    while ((await writeIn(id, (tx) => withdrawChunk(tx, {}, "restored", COMMAND_LINE))) > 0);
  }
  await write(async ({ db }) => {
    await db.parkedCompletion.deleteMany();
    await db.session.deleteMany();
  });
  const after = await count();
  return { approvals_ended: after[0] - before[0], grants_ended: after[1] - before[1] };
}
