import { TooSlowHere } from "@/lib/base/runtime/too-slow-here";
import { ApiError, invalid } from "@/lib/base/wire/error";
import { now, type Key } from "@/lib/db/client";
import { sharedCommit } from "@/lib/db/shared-commit";
import type { Tx } from "@/lib/db/write";
import { QUICK_SHARES } from "@/lib/engine/budget";
import { admit, keysOf } from "@/lib/features/access/key-lookup";
import { isGateApprovalId } from "@/lib/features/approvals/find";
import { policiesOf, policyInForce, type PolicySet } from "@/lib/features/policies/in-force";
import { applyPlan } from "./apply-plan";
import { loadBatch, type AdmittedRequest, type Batch, type GateRequest } from "./batch";
import type { GateCall } from "./call";
import { withEditsDescribed } from "./edit-wording";
import { judgeByPolicy } from "./judged-call";
import { paced } from "./pace";
import { planRequest, WorkLeft } from "./plan-request";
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

/** How often a request is judged before it is given up, if its policy or its verdict changes every time. */
const MAX_JUDGINGS = 10;

/** What a request has to be judged by again. */
class Outdated {
  constructor(
    readonly key: Key,
    readonly policies: PolicySet,
  ) {}
}

type Result = CallVerdict[] | Outdated | WorkLeft;

const mayClaim = (request: GateRequest): boolean =>
  request.approvalIds.length > 0 || request.claimRepeats === true;

export const callerLeft = (): ApiError => new ApiError(400, "caller_left", "The request was cancelled.");

function ifQuickEnough(request: AdmittedRequest): AdmittedRequest {
  if (request.mustBeQuick && request.judgedCalls.some((judged) => judged.metWorkLimit))
    throw new TooSlowHere();
  return request;
}

function judgeRequest(request: GateRequest, key: Key, policies: PolicySet): AdmittedRequest {
  const shares = request.calls.length * (request.mustBeQuick ? QUICK_SHARES : 1);
  const judgedCalls = request.calls.map((call) =>
    judgeByPolicy(key, policies, call, { mayClaim: mayClaim(request), shares, now: now() }),
  );
  return ifQuickEnough({ ...request, key, policies, judgedCalls, shares });
}

function finishRequest(request: AdmittedRequest, { unfinished }: WorkLeft): void {
  for (const finish of unfinished) finish();
  ifQuickEnough(request);
}

/** Most changes to a workspace, such as a new key, leave a request's policy and skills as they were. */
function stillHolds(request: AdmittedRequest, key: Key, policies: PolicySet): boolean {
  if (request.key.name !== key.name) return false;
  if (request.policies === policies && request.key.policyId === key.policyId) return true;
  const judgedBy = policyInForce(request.policies, request.key.policyId);
  const skillIn = ({ skills }: PolicySet, { skillName }: GateCall): string | undefined =>
    skillName === null ? undefined : JSON.stringify(skills.get(skillName));
  return (
    judgedBy?.fingerprint() === policyInForce(policies, key.policyId)?.fingerprint() &&
    request.calls.every((call) => skillIn(request.policies, call) === skillIn(policies, call))
  );
}

async function runRequest(batch: Batch, request: AdmittedRequest): Promise<Result | ApiError> {
  const plan = await planRequest(batch, request);
  return plan instanceof WorkLeft ? plan : applyPlan(batch, request, plan);
}

/** Under the workspace's lock: checks each key again, and hands back what was judged by an outdated configuration. */
async function runBatch(tx: Tx, queued: AdmittedRequest[]): Promise<(Result | ApiError)[]> {
  const keys = await keysOf.current(tx);
  const policies = await policiesOf.current(tx);
  const requests = queued.map((request): AdmittedRequest | Outdated | ApiError => {
    if (mayClaim(request) && request.caller?.signal.aborted) return callerLeft();
    const { presentedHash, scope } = request.agent;
    const key = admit(keys.get(request.key.id), presentedHash, scope, tx.now);
    if (key instanceof ApiError) return key;
    return stillHolds(request, key, policies) ? { ...request, key, policies } : new Outdated(key, policies);
  });

  const admitted = requests.filter((request) => "judgedCalls" in request);
  const batch = await loadBatch(tx, admitted);
  const results: (Result | ApiError)[] = [];
  for (const request of requests) {
    results.push("judgedCalls" in request ? await runRequest(batch, request) : request);
  }
  await batch.spend.save();
  await batch.memory.save();
  return results;
}

const commit = sharedCommit<AdmittedRequest, Result>(runBatch);

/** Judges a list of calls, all or none, and answers after the commit. No clause is tested under the lock. */
export async function judgeCalls(request: GateRequest): Promise<CallVerdict[]> {
  const { id: keyId, workspaceId } = request.agent.key;
  const judgeBy = async ({ key, policies }: Outdated): Promise<AdmittedRequest> => {
    await policyInForce(policies, key.policyId)?.prepare();
    return paced(keyId, () => judgeRequest(request, key, policies));
  };
  let judged = await judgeBy(new Outdated(request.agent.key, await policiesOf.recent(workspaceId)));
  for (let judgings = 0; judgings < MAX_JUDGINGS; judgings++) {
    const result = await commit(workspaceId, judged);
    if (result instanceof Outdated) judged = await judgeBy(result);
    else if (result instanceof WorkLeft) await paced(keyId, finishRequest.bind(null, judged, result));
    else {
      for (const { verdict } of result) countVerdict(verdict);
      return result.map(withEditsDescribed);
    }
  }
  const message = `The policy or its totals changed ${MAX_JUDGINGS} times while this call was being judged. Send it again.`;
  throw new ApiError(503, "policy_changing", message, { headers: { "Retry-After": "1" } });
}

export async function judgeCall(call: GateCall, request: Omit<GateRequest, "calls">): Promise<CallVerdict> {
  const [result] = await judgeCalls({ ...request, calls: [call] });
  if (!result) throw new Error("The gate gave no verdict");
  return result;
}
