// Fills a workspace through the product's own writers: `tsx bench/seed.ts WORKSPACE EVENTS`, with a tenth as many approvals.
import { randomBytes } from "node:crypto";
import { readConfig } from "@/lib/base/runtime/read-config";
import { db } from "@/lib/db/client";
import { openDatabase } from "@/lib/db/open";
import { writeIn, type Tx } from "@/lib/db/write";
import { NO_CLAUSES } from "@/lib/features/approvals/clauses";
import { hold } from "@/lib/features/approvals/hold";
import { recordStep } from "@/lib/features/approvals/record";
import { eraseOldShownArgs } from "@/lib/features/approvals/shown-args";
import { signEveryWorkspace } from "@/lib/features/audit/sign";
import { recordEvent } from "@/lib/features/events/record";
import { tally } from "@/lib/features/events/tally";

const BATCH = 5000;
const SPAN_MS = 28 * 86_400_000;
const [workspaceId = 0, events = 0] = process.argv.slice(2).map(Number);
const database = await openDatabase(readConfig(process.env));
const keys = await db().key.findMany({ where: { workspaceId } });

function addCall(tx: Tx, n: number): void {
  const key = keys[n % keys.length];
  if (!key) throw new Error("The workspace has no key");
  const isHeld = n % 10 === 0;
  const call = {
    source: "evaluate",
    requestId: `req_${n}`,
    toolName: n % 5000 === 1 ? "rare.tool" : `service${n % 7}.tool${n % 3}`,
    argsHash: randomBytes(32).toString("hex"),
    conversationId: `conversation-${Math.floor(n / 100)}`,
    agentRunId: `run-${Math.floor(n / 20)}`,
    policyId: 1,
    policyName: "Bench",
    ruleId: 1 + (n % 7),
    ruleLabel: "a rule",
  };
  const verdict = isHeld ? "pending_approval" : n % 5000 === 2 ? "deny" : "allow";
  recordEvent(tx, {
    ...call,
    keyId: key.id,
    keyName: key.name,
    verdict,
    reasonCode: "rule_matched",
    reason: "a rule matched",
  });
  if (!isHeld) return;

  const id = randomBytes(12).toString("hex");
  const none = {
    skillName: null,
    agentId: null,
    justification: null,
    previousApprovalId: null,
    notes: null,
    ruleVersion: null,
    useSeconds: null,
  };
  const texts = { heldBecause: "Held because a rule matched", clauses: NO_CLAUSES, demandsJson: "[]" };
  const shownArgs = [{ path: "$", json: `{"id":${n}}`, masked: false, truncated: false }];
  const approval = hold(tx, key, {
    ...call,
    ...none,
    ...texts,
    id,
    matchKey: id,
    shownArgs,
    timeoutSeconds: 86_400,
  });
  // The last 1% stay pending.
  if (n > events * 0.99) return;
  const state = n % 100 === 0 ? "rejected" : "approved";
  const by = { memberId: 1, name: `member-${n % 13}` };
  Object.assign(approval, { state, decidedAt: tx.now, endsAt: tx.now });
  tx.insert("vote", { workspaceId, approvalId: id, ...by, via: "console", decision: state, at: tx.now });
  recordStep(
    tx,
    { type: "member", id: 1, name: by.name },
    `firewall_approval_${state === "approved" ? "approve" : "reject"}`,
    approval,
    {},
  );
}

for (let start = 0; start < events; start += BATCH) {
  await writeIn(workspaceId, (tx) => {
    for (let n = start; n < start + BATCH; n++)
      addCall({ ...tx, now: new Date(tx.now.getTime() - SPAN_MS * (1 - n / events)) }, n);
  });
}
// What a running server would have done along the way.
await tally(workspaceId);
await eraseOldShownArgs();
await signEveryWorkspace();
if (database.dialect === "postgresql") await database.writer.$executeRaw`VACUUM ANALYZE`;
await database.close();
