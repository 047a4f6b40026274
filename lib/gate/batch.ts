import type { Key } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import type { Agent } from "@/lib/features/access/key-lookup";
import { holdAllowance } from "@/lib/features/approvals/allowance";
import { clauseStore } from "@/lib/features/approvals/clauses";
import { StoredMemory } from "@/lib/features/memory/stored-memory";
import type { PolicySet } from "@/lib/features/policies/in-force";
import type { GateCall } from "./call";
import type { JudgedCall } from "./judged-call";
import { RelatedApprovals } from "./related-approvals";
import { SpendTotals } from "./spend";
import type { CallVerdict } from "./verdict";

/** One or more calls of an agent, which get through together or not at all. */
export interface GateRequest {
  agent: Agent;
  calls: GateCall[];
  /** From the retry header. */
  approvalIds: string[];
  requestId: string;
  source: "evaluate" | "mcp" | "relay" | "test";
  /** For callers that cannot send the header: a repeat claims its call's approval by itself. */
  claimRepeats?: boolean;
  parkedId?: string;
  /** Once its signal is aborted, the request claims nothing. */
  caller?: { signal: AbortSignal };
  /** Throw `TooSlowHere`, having done nothing, rather than spend more than a few milliseconds on the calls. */
  mustBeQuick?: boolean;
  /** The tool's server is down, so the call will not run whatever its verdict, and must use nothing up. */
  serverUnavailable?: boolean;
  /** Commits with the verdicts. If it throws, so does the request, and nothing is stored. */
  alongside?: (tx: Tx, verdicts: CallVerdict[]) => Promise<void>;
}

/** A request whose key works, with its calls as those policies judged them. */
export interface AdmittedRequest extends GateRequest {
  key: Key;
  policies: PolicySet;
  judgedCalls: JudgedCall[];
  /** Of the greatest work limit, each call gets one such share. */
  shares: number;
}

/** What the requests that share a transaction also share. Each sees what those before it did. */
export interface Batch {
  tx: Tx;
  related: RelatedApprovals;
  spend: SpendTotals;
  memory: StoredMemory;
  storeClauses: ReturnType<typeof clauseStore>;
  mayHold: (key: Key, holds: number) => Promise<boolean>;
}

export async function loadBatch(tx: Tx, requests: AdmittedRequest[]): Promise<Batch> {
  const ids = requests.flatMap(({ approvalIds }) => approvalIds);
  const calls = requests.flatMap(({ judgedCalls }) => judgedCalls);
  const matchKeys = calls.flatMap(({ matchKeys }) =>
    matchKeys ? [matchKeys.repeat, matchKeys.rejection] : [],
  );
  const related = await RelatedApprovals.load(tx, ids, matchKeys);
  return {
    tx,
    related,
    spend: new SpendTotals(tx),
    memory: await StoredMemory.load(
      tx,
      calls.flatMap(({ trail }) => trail ?? []),
    ),
    storeClauses: clauseStore(tx),
    mayHold: holdAllowance(tx),
  };
}
