import { hashJson } from "@/lib/base/json/hash";
import type { JsonValue } from "@/lib/base/json/value";
import { now } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import { applyEdits, type Edit } from "@/lib/engine/edits";
import { isClaimable } from "@/lib/features/approvals/record";
import { fetchEdits } from "@/lib/features/approvals/shown-args";
import type { AdmittedRequest } from "./batch";
import { judgeByPolicy, type JudgedCall } from "./judged-call";
import { editedApprovalsOf, type PlanContext } from "./plan-step";

function judgeEdited(
  { key, policies, shares }: AdmittedRequest,
  original: JudgedCall,
  approvalId: string,
  edits: Edit[] | null,
): JudgedCall {
  const args: JsonValue | null = edits && applyEdits(original.call.args, edits);
  if (!edits || args === null) return { ...original, edited: { approvalId, original, change: null } };
  const judged = judgeByPolicy(
    key,
    policies,
    { ...original.call, args },
    { mayClaim: true, shares, now: now() },
  );
  // Approvals are found by the call as it was sent.
  judged.identity = original.identity;
  judged.matchKeys = original.matchKeys;
  judged.edited = { approvalId, original, change: { edits, argsHash: hashJson(args) } };
  return judged;
}

/**
 * A call that accepts edits is judged as edited while it can claim an edited approval, and otherwise as it was sent.
 * If this one was not, gives the work that puts it right, to be done outside the lock.
 */
export async function editsToJudge(
  tx: Tx,
  request: AdmittedRequest,
  judged: JudgedCall,
  context: PlanContext,
): Promise<(() => void) | null> {
  const approval = editedApprovalsOf(judged, context).find((each) => isClaimable(each, tx.now));
  if (approval?.id === judged.edited?.approvalId) return null;
  const original = judged.edited?.original ?? judged;
  const open = approval && (await fetchEdits(tx, approval.id));
  const place = request.judgedCalls.indexOf(judged);
  return () => {
    request.judgedCalls[place] = open ? judgeEdited(request, original, approval.id, open()) : original;
  };
}
