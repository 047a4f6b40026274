// Published as holdpoint-client and as holdpoint/client.
export {
  AlreadyClaimedError,
  DeadlineError,
  DeniedError,
  ExpiredError,
  HoldpointError,
  PendingError,
  ProtocolError,
  refusalText,
  RejectedError,
  RequestError,
  UnreachableError,
  UnusableEditError,
  type Hold,
} from "./errors";
export type { Guarded, Permit, Tool } from "./guard";
export { HashOnlyGate, type HashOnlyOptions, type LocalVerdict } from "./hash-only";
export { guard, Holdpoint, type Answer } from "./holdpoint";
export type { CallOptions, Connection, Edit, Fetch, WaitOptions } from "./options";
export { approvalFetch, type ApprovalFetchOptions } from "./approval-fetch";
export { guardAiTools } from "./ai";
export { guardAgentTools, type AgentToolOptions } from "./openai-agents";
export type { HeldCall, ToolSetOptions } from "./tool-set-gate";
