export interface Hold {
	id: string;
	/** The approval's page in the console. */
	url: string;
	reason: string;
}
/** Whatever its kind, the tool did not run. */
export declare class HoldpointError extends Error {
	name: string;
	approvalId: string | null;
	approvalUrl: string | null;
	constructor(message: string, hold?: Pick<Hold, "id" | "url"> | null);
}
/** The policy forbids the call. */
export declare class DeniedError extends HoldpointError {
	readonly reason: string;
	name: string;
	constructor(reason: string);
}
export declare class RejectedError extends HoldpointError {
	/** The reviewer's own words, if they gave any. */
	readonly reason: string | null;
	name: string;
	constructor(
	/** The reviewer's own words, if they gave any. */
	reason: string | null, hold: Pick<Hold, "id" | "url"> | null);
}
/** Nobody decided in time, the hold was withdrawn, or the approval lapsed unused. */
export declare class ExpiredError extends HoldpointError {
	name: string;
}
/** The caller's own deadline came while the call was still held. */
export declare class DeadlineError extends HoldpointError {
	name: string;
}
/** The approval has been used, so the call may have run elsewhere or earlier. */
export declare class AlreadyClaimedError extends HoldpointError {
	name: string;
	constructor(hold: Pick<Hold, "id" | "url">);
}
export declare class UnreachableError extends HoldpointError {
	name: string;
}
/** A reply that is malformed, or has a verdict or state that this SDK does not know. */
export declare class ProtocolError extends HoldpointError {
	name: string;
}
/** The request itself is at fault: a bad key, address or argument. */
export declare class RequestError extends HoldpointError {
	/** Null if it was never sent. */
	readonly status: number | null;
	name: string;
	constructor(message: string, 
	/** Null if it was never sent. */
	status?: number | null);
}
/** A refusal in words that a model can act on. */
export declare function refusalText(error: HoldpointError): string;
/** As much of `fetch` as the SDK uses. */
export type Fetch = (url: string, init: {
	method: string;
	headers: Record<string, string>;
	body?: string;
	redirect: "manual";
	signal: AbortSignal;
}) => Promise<{
	status: number;
	text: () => Promise<string>;
}>;
export interface Connection {
	/** Default: HOLDPOINT_URL, else http://127.0.0.1:4653. */
	url?: string;
	/** Default: HOLDPOINT_KEY. */
	key?: string;
	fetch?: Fetch;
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
	conversationId?: string;
	runId?: string;
	agentId?: string;
	skill?: string;
	costCents?: number;
	/** The agent's own words to the reviewer. */
	justification?: string;
}
/** Leave to run one call, once. */
export interface Permit<Args> {
	/** The arguments that were judged, or their sanitised form. Run the tool with these. */
	arguments: Args;
	verdict: "allow" | "audit" | "sanitize";
	reasonCode: string;
	/** Set if a reviewer approved the call. */
	approvalId: string | null;
	/** Tells the reviewer how an approved call went. It never throws. */
	report: (status: "succeeded" | "failed", summary?: string) => Promise<void>;
}
export type Tool<Args, Result> = (args: Args, context: {
	signal?: AbortSignal;
}) => Result;
export type Guarded<Args, Result, Options> = (args: Args, options?: Options) => Promise<Awaited<Result>>;
declare abstract class Gate<Options extends WaitOptions> {
	#private;
	constructor(defaults: Options);
	protected abstract ask<Args>(name: string, args: Args, options: Options): Promise<Permit<Args>>;
	/** Resolves only if the tool may run, waiting for a reviewer if the call is held. */
	authorize<Args>(name: string, args: Args, options?: Options): Promise<Permit<Args>>;
	/** Wraps a tool, so that each call of it is judged first and runs at most once. */
	guard<Args = void, Result = unknown>(name: string, tool: Tool<Args, Result>, defaults?: Options): Guarded<Args, Result, Options>;
}
export type LocalVerdict = {
	action: "allow";
} | {
	action: "block" | "require_approval";
	reason: string;
	policyId?: string;
};
export interface HashOnlyOptions extends Connection, WaitOptions {
	clientId: string;
	agentId: string;
	runId: string;
	sessionId: string;
	/** Your own policy. Its `reason` is all that the reviewer reads. */
	decide(name: string, args: unknown): LocalVerdict | Promise<LocalVerdict>;
	/** How long reviewers have. Default: until the deadline, and at most a day. */
	timeoutMs?: number;
}
/** For arguments that must not leave the process: calls are judged here, and the server gets only their hash. */
export declare class HashOnlyGate extends Gate<WaitOptions> {
	#private;
	constructor(options: HashOnlyOptions);
	protected ask<Args>(name: string, given: Args, options: WaitOptions): Promise<Permit<Args>>;
}
/** Asks a Holdpoint server before each tool call. */
export declare class Holdpoint extends Gate<CallOptions> {
	#private;
	constructor({ url, key, fetch, ...defaults }?: Connection & CallOptions);
	protected ask<Args>(name: string, given: Args, options: CallOptions): Promise<Permit<Args>>;
}
/** `Holdpoint#guard`, connected by HOLDPOINT_URL and HOLDPOINT_KEY unless the options say otherwise. */
export declare function guard<Args = void, Result = unknown>(name: string, tool: Tool<Args, Result>, options?: Connection & CallOptions): Guarded<Args, Result, CallOptions>;
export interface ApprovalFetchOptions extends Pick<WaitOptions, "deadlineMs" | "onHold"> {
	/** A key with the scope `gateway`, to wait with. Default: the request's own key. */
	gatewayKey?: string;
	fetch?: typeof fetch;
}
/** A `fetch` for the `openai` client: when the relay holds an answer, it waits for the reviewers and asks again. */
export declare function approvalFetch(options?: ApprovalFetchOptions): typeof fetch;
/** Guards a Vercel AI SDK tool set. A refused call's result is `{ holdpoint_refusal: "…" }`. */
export declare function guardAiTools<Tools extends Record<string, object>>(gate: Gate<CallOptions>, tools: Tools, options?: CallOptions): Tools;
/** Guards function tools of the OpenAI Agents SDK. A refused call's result is a sentence saying why. */
export declare function guardAgentTools<Tool extends {
	type: string;
	name: string;
}>(gate: Gate<CallOptions>, tools: Tool[], options?: CallOptions): Tool[];

export {};
