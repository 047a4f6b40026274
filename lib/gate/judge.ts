import { ApiError, invalid } from "@/lib/base/wire/error";
import type { Key } from "@/lib/db/client";
import { sharedCommit } from "@/lib/db/shared-commit";
import type { Tx } from "@/lib/db/write";
import { admit, keysOf } from "@/lib/features/access/key-lookup";
import { isGateApprovalId } from "@/lib/features/approvals/find";
import { policiesOf, type PolicySet } from "@/lib/features/policies/in-force";
import { applyPlan } from "./apply-plan";
import { loadBatch, type AdmittedRequest, type GateRequest } from "./batch";
import type { GateCall } from "./call";
import { judgeByPolicy } from "./judged-call";
import { planRequest } from "./plan-request";
import type { CallVerdict } from "./verdict";
import { countVerdict } from "./verdict-counts";

export const RETRY_HEADER = "X-OrcaRouter-Firewall-Approval";
export const MAX_NAMED_APPROVALS = 128;

/** What cannot be an approval's id counts for nothing, like an unknown one. */
export function readRetryHeader(headers: Headers): string[] {
  const header = headers.get(RETRY_HEADER);
  if (!header) return [];
  const ids = [...new Set(header.toLowerCase().split(/\s*,\s*/))].filter(isGateApprovalId);
  if (ids.length > MAX_NAMED_APPROVALS)
    throw invalid(`${RETRY_HEADER}: name at most ${MAX_NAMED_APPROVALS} approvals.`);
  return ids;
}

function judgeRequest(request: GateRequest, key: Key, policies: PolicySet): AdmittedRequest {
  const mayClaim = request.approvalIds.length > 0 || request.claimRepeats === true;
  const judgedCalls = request.calls.map((call) => judgeByPolicy(key, policies, call, mayClaim));
  return { ...request, key, policies, judgedCalls };
}

/** Under the workspace's lock: checks each key again, and judges again if the configuration has changed. */
async function runBatch(tx: Tx, queued: AdmittedRequest[]): Promise<(CallVerdict[] | ApiError)[]> {
  const keys = await keysOf.current(tx);
  const policies = await policiesOf.current(tx);
  const requests = queued.map((request): AdmittedRequest | ApiError => {
    const { presentedHash, scope } = request.agent;
    const key = admit(keys.get(request.key.id), presentedHash, scope, tx.now);
    if (key instanceof ApiError) return key;
    const unchanged = request.policies === policies && request.key.policyId === key.policyId;
    return unchanged ? { ...request, key } : judgeRequest(request, key, policies);
  });

  const admitted = requests.filter((request): request is AdmittedRequest => !(request instanceof ApiError));
  const batch = await loadBatch(tx, admitted);
  const results: (CallVerdict[] | ApiError)[] = [];
  for (const request of requests) {
    if (request instanceof ApiError) results.push(request);
    else results.push(await applyPlan(batch, request, await planRequest(batch, request)));
  }
  await batch.spend.save();
  return results;
}

const commit = sharedCommit<AdmittedRequest, CallVerdict[]>(runBatch);

/** Judges a list of calls, all or none, and answers after the commit. The engine runs before the lock is taken. */
export async function judgeCalls(request: GateRequest): Promise<CallVerdict[]> {
  const { key } = request.agent;
  const policies = await policiesOf.recent(key.workspaceId);
  const verdicts = await commit(key.workspaceId, judgeRequest(request, key, policies));
  for (const { verdict } of verdicts) countVerdict(verdict);
  return verdicts;
}

export async function judgeCall(call: GateCall, request: Omit<GateRequest, "calls">): Promise<CallVerdict> {
  const [result] = await judgeCalls({ ...request, calls: [call] });
  if (!result) throw new Error("The gate gave no verdict");
  return result;
}
