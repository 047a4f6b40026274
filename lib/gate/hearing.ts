import type { Key } from "@/lib/db/client";
import type { Tx } from "@/lib/db/write";
import type { PolicySet } from "@/lib/policies/in-force";
import type { Case } from "./case";
import type { Docket } from "./docket";
import type { Ruling } from "./ruling";
import type { Ledger } from "./spend";

export type Source = "evaluate" | "mcp" | "relay" | "test";

/** How a request came in. */
export interface Arrival {
  /** From the retry header. */
  approvalIds: string[];
  requestId: string;
  source: Source;
  /** For callers that cannot send the header: a repeat claims its call's approval by itself. */
  claimRepeats?: boolean;
  parkedId?: string;
  /** Commits with the rulings. If it throws, they never were. */
  alongside?: (tx: Tx, rulings: Ruling[]) => Promise<void>;
}

/** One request's calls, inside the transaction. */
export interface Hearing extends Arrival {
  key: Key;
  cases: Case[];
}

/** What the requests of one transaction share. */
export interface Sitting {
  tx: Tx;
  policies: PolicySet;
  docket: Docket;
  ledger: Ledger;
  mayHold: (key: Key, holds: number) => Promise<boolean>;
}
