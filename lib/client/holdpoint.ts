import type { JsonObject } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import { Approvals, requireClaimable, RETRY_HEADER } from "./approvals";
import { withEdits } from "./edited";
import {
  AlreadyClaimedError,
  DeadlineError,
  DeniedError,
  HoldpointError,
  ProtocolError,
  RejectedError,
  RequestError,
  UnusableEditError,
  type Hold,
} from "./errors";
import { Gate, type Guarded, type Permit, type Tool } from "./guard";
import { mergeOptions, type CallOptions, type Connection } from "./options";
import { Patience } from "./patience";
import { objectOption, snapshot, toJson, withSanitized } from "./snapshot";
import { FIRST_CONTACT_MS, textOf, type Reply } from "./transport";

/** What `submit` resolves to: leave to run the call now, or its hold. */
export type Answer<Args> = { permit: Permit<Args>; hold: null } | { permit: null; hold: Hold };

interface PreparedCall<Args> {
  args: Args;
  body: string;
  options: CallOptions;
  patience: Patience;
}

function callBody(name: string, args: unknown, options: CallOptions): string {
  return stringifyJson({
    tool_name: name,
    arguments: toJson(args ?? {}),
    call_id: options.callId === undefined ? crypto.randomUUID() : options.callId,
    conversation_id: options.conversationId,
    agent_run_id: options.runId,
    agent_id: options.agentId,
    skill_name: options.skill,
    cost_cents: options.costCents === undefined ? undefined : toJson(options.costCents),
    justification: options.justification?.slice(0, 2000),
    call_context: objectOption("callContext", options.callContext),
    annotations: objectOption("annotations", options.annotations),
    accepts_edits: options.acceptsEdits === true || undefined,
  } as JsonObject);
}

function prepare<Args>(name: string, given: Args, options: CallOptions): PreparedCall<Args> {
  const args = snapshot(given);
  return { args, body: callBody(name, args, options), options, patience: new Patience(options) };
}

async function replacedArguments<Args>(args: Args, replyText: string, isEdited: boolean): Promise<Args> {
  // Loaded only here: the digits must survive, and most calls never need this parser.
  const { parseJson } = await import("@/lib/base/json/parse");
  const sanitized = (parseJson(replyText) as JsonObject).arguments;
  if (sanitized === undefined)
    throw new ProtocolError("The verdict is sanitize, but the reply has no arguments.");
  return args === undefined ? args : ((isEdited ? withEdits : withSanitized)(args, sanitized) as Args);
}

/** Asks a Holdpoint server before each tool call. */
export class Holdpoint extends Gate<CallOptions> {
  readonly #approvals: Approvals;

  constructor({ url, key, fetch, ...defaults }: Connection & CallOptions = {}) {
    super(defaults);
    this.#approvals = new Approvals({ url, key, fetch });
  }

  /** Wraps a tool, so that each call of it is judged first and runs at most once, with any edits by its reviewer. */
  override guard<Args = void, Result = unknown>(
    name: string,
    tool: Tool<Args, Result>,
    defaults?: CallOptions,
  ): Guarded<Args, Result, CallOptions> {
    const given = Gate.optionsOf<CallOptions>(this, defaults);
    return super.guard(name, tool, mergeOptions<CallOptions>({ acceptsEdits: true }, given));
  }

  /** Asks without waiting for a reviewer. If the call is held, keep the hold's id for `claim`. */
  async submit<Args>(name: string, args: Args, given?: CallOptions): Promise<Answer<Args>> {
    const options = Gate.optionsOf<CallOptions>(this, given);
    const answer = await this.#evaluate(prepare(name, args, options), null, FIRST_CONTACT_MS);
    if (!answer.hold) return answer;
    try {
      options.signal?.throwIfAborted();
      await options.onHold?.(answer.hold);
      return answer;
    } catch (error) {
      await this.#approvals.withdraw(answer.hold.id);
      throw error;
    }
  }

  /** Claims the approval of a call that `submit` was told is held, in any process. It does not wait either. */
  async claim<Args>(
    approvalId: string,
    name: string,
    args: Args,
    options?: CallOptions,
  ): Promise<Permit<Args>> {
    const call = prepare(name, args, Gate.optionsOf<CallOptions>(this, options));
    const approval = await this.#readNow(approvalId, call.patience);
    const hold = this.#approvals.holdOf(approvalId.trim(), { approval_url: approval.url });
    requireClaimable(approval, hold);
    const answer = await this.#evaluate(call, hold, FIRST_CONTACT_MS);
    // A permit that spends no approval would go to every process that tries.
    if (answer.permit?.approvalId === hold.id) return answer.permit;
    // The server took it for a new call, and nobody will come back for that hold.
    if (answer.hold) await this.#approvals.withdraw(answer.hold.id);
    throw new RequestError(
      `Approval ${hold.id} does not cover this call. Its key, tool, arguments, skill or callContext differ, or the rule now asks for other approvers.`,
    );
  }

  /** Whether the hold still waits for a decision. It claims nothing. */
  async isPending(approvalId: string): Promise<boolean> {
    return (
      (await this.#readNow(approvalId, new Patience(Gate.optionsOf<CallOptions>(this)))).state === "pending"
    );
  }

  protected async ask<Args>(name: string, args: Args, options: CallOptions): Promise<Permit<Args>> {
    const call = prepare(name, args, options);
    let hold = options.resume === undefined ? null : this.#approvals.holdOf(options.resume.trim());
    try {
      for (;;) {
        if (hold) await this.#approvals.awaitApproved(hold, call.patience);
        const answer: Answer<Args> = await this.#evaluate(call, hold, hold ? undefined : FIRST_CONTACT_MS);
        if (answer.permit) return answer.permit;
        hold = answer.hold;
        await options.onHold?.(hold);
      }
    } catch (error) {
      if (hold) await this.#abandon(hold, error, options);
      throw error;
    }
  }

  #readNow(approvalId: string, patience: Patience): Promise<Reply> {
    if (typeof approvalId !== "string" || !approvalId.trim())
      throw new RequestError("The approval's id must be the `id` of a hold.");
    return this.#approvals.read(approvalId.trim(), patience, { retryForMs: FIRST_CONTACT_MS });
  }

  /** Has the call judged once, naming the approval if there is one to claim. */
  async #evaluate<Args>(
    call: PreparedCall<Args>,
    approved: Hold | null,
    retryForMs?: number,
  ): Promise<Answer<Args>> {
    const { body, patience } = call;
    const approvals = this.#approvals;
    const headers = approved ? { [RETRY_HEADER]: approved.id } : undefined;
    const exchange = { path: "/api/v1/firewall/evaluate", body, headers, retryForMs, finish: true };
    const { reply, text } = await approvals.transport.send(exchange, patience);
    const id = textOf(reply, "approval_id");
    if (approved && reply.previous_approval_id === approved.id) {
      if (id && reply.verdict === "pending_approval") await approvals.withdraw(id);
      throw new AlreadyClaimedError(approved);
    }
    if (reply.verdict !== "pending_approval")
      return { permit: await this.#permit(call, reply, text), hold: null };
    if (!id) throw new ProtocolError("The call is held, but the reply names no approval.");
    if (id === approved?.id)
      throw new ProtocolError("The call is still held under an approval that was granted.");
    return { permit: null, hold: approvals.holdOf(id, reply) };
  }

  async #permit<Args>(call: PreparedCall<Args>, reply: Reply, text: string): Promise<Permit<Args>> {
    const { args, options, patience } = call;
    const { verdict } = reply;
    const id = textOf(reply, "approval_id");
    const reasonCode = textOf(reply, "reason_code") ?? "";
    if (verdict === "deny" && reasonCode === "approval_rejected" && id) {
      const approval = await this.#approvals.read(id, patience);
      // This reply's reason is the rejection, not why the call was held.
      const { url } = this.#approvals.holdOf(id, reply);
      throw new RejectedError(textOf(approval, "decision_reason"), { id, url });
    }
    if (verdict === "deny") throw new DeniedError(textOf(reply, "reason") ?? "no reason was given");
    if (verdict !== "allow" && verdict !== "audit" && verdict !== "sanitize") {
      throw new ProtocolError("The reply has a verdict that this SDK does not know.");
    }

    const isEdited = reasonCode === "approved_with_edits";
    if (isEdited && !(options.acceptsEdits && verdict === "sanitize" && id))
      throw new ProtocolError("The reply has an edit that is incomplete or was not asked for.");

    const approvalId = isEdited || reasonCode === "approved" ? id : null;
    const editNote = isEdited ? (textOf(reply, "reason") ?? "A reviewer changed the arguments.") : undefined;
    const report: Permit<Args>["report"] = async (status, summary) => {
      if (approvalId) await this.#approvals.report(approvalId, status, summary);
    };
    let toRun = args;
    try {
      if (verdict === "sanitize") toRun = await replacedArguments(args, text, isEdited);
      if (approvalId && editNote)
        await options.onEdit?.({ approvalId, note: editNote, arguments: snapshot(toRun) });
    } catch (error) {
      const cause = error instanceof UnusableEditError ? error.message : "The agent stopped first.";
      await report("failed", `It did not run. ${cause}`);
      throw error;
    }
    if (patience.signal?.aborted || patience.leftMs === 0) {
      await report("failed", "The agent gave up just before running it.");
      patience.signal?.throwIfAborted();
      throw new DeadlineError("The verdict came after the deadline.");
    }
    return { arguments: toRun, verdict, reasonCode, approvalId, report, ...(editNote && { editNote }) };
  }

  /** Withdraws a hold that its caller has walked away from. After a network error it stays, to be resumed. */
  async #abandon(hold: Hold, error: unknown, options: CallOptions): Promise<void> {
    if (error instanceof HoldpointError) {
      error.approvalId ??= hold.id;
      error.approvalUrl ??= hold.url;
      error.holdReason ??= hold.reason || undefined;
    }
    const walkedAway =
      error instanceof DeadlineError
        ? options.withdrawAtDeadline !== false
        : !(error instanceof HoldpointError);
    if (walkedAway) await this.#approvals.withdraw(hold.id);
  }
}

/** `Holdpoint#guard`, connected by HOLDPOINT_URL and HOLDPOINT_KEY unless the options say otherwise. */
export function guard<Args = void, Result = unknown>(
  name: string,
  tool: Tool<Args, Result>,
  options?: Connection & CallOptions,
): Guarded<Args, Result, CallOptions> {
  return new Holdpoint(options).guard(name, tool);
}
