import { admit, keysOf, type Agent } from "@/lib/access/key-lookup";
import { isGateApprovalId } from "@/lib/approvals/find";
import { holdAllowance } from "@/lib/approvals/allowance";
import { sharedCommit } from "@/lib/db/shared-commit";
import type { Tx } from "@/lib/db/write";
import { policiesOf, type PolicySet } from "@/lib/policies/in-force";
import { metrics } from "@/lib/runtime/metrics";
import { ApiError, invalid } from "@/lib/wire/error";
import type { GateCall } from "./call";
import { openCase, type Case } from "./case";
import { Docket } from "./docket";
import type { Arrival, Hearing } from "./hearing";
import type { Ruling } from "./ruling";
import { settle } from "./settle";
import { Ledger } from "./spend";

export const RETRY_HEADER = "X-OrcaRouter-Firewall-Approval";
export const MAX_NAMED_APPROVALS = 128;

export interface GateRequest extends Arrival {
  agent: Agent;
  calls: GateCall[];
}

function mayClaim({ approvalIds, claimRepeats }: Arrival): boolean {
  return approvalIds.length > 0 || claimRepeats === true;
}

interface Prejudged extends GateRequest {
  cases: Case[];
  judgedUnder: PolicySet;
}

/** What cannot be an approval's id counts for nothing, like an unknown one. */
export function readRetryHeader(headers: Headers): string[] {
  const header = headers.get(RETRY_HEADER);
  if (!header) return [];
  const ids = [...new Set(header.toLowerCase().split(/\s*,\s*/))].filter(isGateApprovalId);
  if (ids.length > MAX_NAMED_APPROVALS)
    throw invalid(`${RETRY_HEADER}: name at most ${MAX_NAMED_APPROVALS} approvals.`);
  return ids;
}

async function sit(tx: Tx, requests: Prejudged[]): Promise<(Ruling[] | ApiError)[]> {
  const keys = await keysOf.current(tx);
  const policies = await policiesOf.current(tx);
  const hearings = requests.map((request): Hearing | ApiError => {
    const { agent } = request;
    const key = admit(keys.get(agent.key.id), agent.presentedHash, agent.scope, tx.now);
    if (key instanceof ApiError) return key;
    if (request.judgedUnder === policies && key.policyId === agent.key.policyId) return { ...request, key };
    return {
      ...request,
      key,
      cases: request.calls.map((call) => openCase(key, policies, call, mayClaim(request))),
    };
  });

  const admitted = hearings.filter((hearing): hearing is Hearing => !(hearing instanceof ApiError));
  const docket = await Docket.load(
    tx,
    admitted.flatMap((hearing) => hearing.approvalIds),
    admitted.flatMap((hearing) =>
      hearing.cases.flatMap(({ matchKeys }) => (matchKeys ? Object.values(matchKeys) : [])),
    ),
  );
  const sitting = { tx, policies, docket, ledger: new Ledger(tx), mayHold: holdAllowance(tx) };
  const results: (Ruling[] | ApiError)[] = [];
  for (const hearing of hearings)
    results.push(hearing instanceof ApiError ? hearing : await settle(sitting, hearing));
  await sitting.ledger.save();
  return results;
}

const commit = sharedCommit<Prejudged, Ruling[]>(sit);

/**
 * Judges a list of calls, all or none, and answers after the commit. The engine runs before the workspace is
 * locked, and again under the lock if the configuration has changed since, so that no verdict is stale.
 */
export async function judgeCalls(request: GateRequest): Promise<Ruling[]> {
  const { key } = request.agent;
  const judgedUnder = await policiesOf.recent(key.workspaceId);
  const cases = request.calls.map((call) => openCase(key, judgedUnder, call, mayClaim(request)));
  const rulings = await commit(key.workspaceId, { ...request, cases, judgedUnder });
  for (const { verdict } of rulings) metrics.verdicts.inc({ verdict });
  return rulings;
}

export async function judgeCall(call: GateCall, request: Omit<GateRequest, "calls">): Promise<Ruling> {
  const [result] = await judgeCalls({ ...request, calls: [call] });
  if (!result) throw new Error("The gate gave no ruling");
  return result;
}
