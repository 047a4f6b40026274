import type { Hold } from "./errors";

/** As much of `fetch` as the SDK uses. */
export type Fetch = (
  url: string,
  init: {
    method: string;
    headers: Record<string, string>;
    body?: string;
    redirect: "manual";
    signal: AbortSignal;
  },
) => Promise<{ status: number; text: () => Promise<string> }>;

export interface Connection {
  /** Default: HOLDPOINT_URL, else http://127.0.0.1:4653. */
  url?: string;
  /** Default: HOLDPOINT_KEY. */
  key?: string;
  fetch?: Fetch;
}

/** A reviewer's change to a call. */
export interface Edit {
  approvalId: string;
  /** What was changed, in words for a model. */
  note: string;
  /** A copy of the arguments that the tool gets. */
  arguments: unknown;
}

export interface WaitOptions {
  signal?: AbortSignal;
  /** The longest wait in all. Default: a day. */
  deadlineMs?: number;
  /** Called for each hold, and awaited. If it throws, the hold is withdrawn. */
  onHold?: (hold: Hold) => unknown;
  /** Tells identical calls apart. Default: a new one for each call. With null, identical calls share one approval. */
  callId?: string | null;
}

export interface CallOptions extends WaitOptions {
  /** False leaves the hold open at the deadline, to be resumed or repeated. Default: true. */
  withdrawAtDeadline?: boolean;
  /** The id of this call's approval, from an earlier `onHold`. */
  resume?: string;
  /** Whether a reviewer may change the arguments. Default: true for `guard` and tool sets, else false. */
  acceptsEdits?: boolean;
  /** Called before an edited call runs, and awaited. If it throws, the call does not run. */
  onEdit?: (edit: Edit) => unknown;
  conversationId?: string;
  runId?: string;
  agentId?: string;
  skill?: string;
  costCents?: number;
  /** The agent's own words to the reviewer. */
  justification?: string;
  /** Plain data of up to 4 KiB as JSON, such as a working directory. The reviewer sees it, and the approval is bound to it. */
  callContext?: object;
  /** An MCP tool's hints, such as `destructiveHint`, for rules to read. */
  annotations?: object;
}

/** Later options win, but one that is undefined takes nothing away. */
export function mergeOptions<Options extends object>(...layers: (Options | undefined)[]): Options {
  const given = layers
    .flatMap((layer) => Object.entries(layer ?? {}))
    .filter(([, value]) => value !== undefined);
  return Object.fromEntries(given) as Options;
}
