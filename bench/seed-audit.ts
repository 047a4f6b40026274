// Adds signed decisions to a workspace's audit log: `tsx bench/seed-audit.ts WORKSPACE ENTRIES`.
import { randomBytes } from "node:crypto";
import { readConfig } from "@/lib/base/runtime/read-config";
import { openDatabase } from "@/lib/db/open";
import { writeIn } from "@/lib/db/write";
import { audit } from "@/lib/features/audit/record";
import { signNewEntries } from "@/lib/features/audit/sign";

const BATCH = 5000;
const [workspaceId = 0, entries = 0] = process.argv.slice(2).map(Number);
const database = await openDatabase(readConfig(process.env));

for (let start = 0; start < entries; start += BATCH) {
  await writeIn(workspaceId, (tx) => {
    for (let n = start; n < start + BATCH; n++) {
      const target = { type: "approval", id: randomBytes(12).toString("hex"), name: "db.write" };
      audit(tx, { type: "member", id: 1, name: `member-${n % 13}` }, "firewall_approval_approve", target, {
        tool_name: "db.write",
        args_hash: randomBytes(32).toString("hex"),
        held_because: "Held because a rule matched",
        reason: `Planned change ${n}`,
      });
    }
  });
}
await signNewEntries(workspaceId);
if (database.dialect === "postgresql") await database.writer.$executeRaw`VACUUM ANALYZE`;
await database.close();
