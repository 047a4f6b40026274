export interface Hold {
  id: string;
  /** The approval's page in the console. */
  url: string;
  reason: string;
}

type KnownHold = Pick<Hold, "id" | "url"> & Partial<Hold>;

/** Whatever its kind, the tool did not run. */
export class HoldpointError extends Error {
  override name = "HoldpointError";
  approvalId: string | null;
  approvalUrl: string | null;
  /** Why the call was held, with the rule's `agent_message`. */
  holdReason?: string;

  constructor(message: string, hold?: KnownHold | null) {
    super(message);
    this.approvalId = hold?.id ?? null;
    this.approvalUrl = hold?.url ?? null;
    this.holdReason = hold?.reason || undefined;
  }
}

/** The policy forbids the call. */
export class DeniedError extends HoldpointError {
  override name = "DeniedError";

  constructor(readonly reason: string) {
    super(`The call was denied: ${reason}`);
  }
}

export class RejectedError extends HoldpointError {
  override name = "RejectedError";

  constructor(
    /** The reviewer's own words, if they gave any. */
    readonly reason: string | null,
    hold: KnownHold | null,
  ) {
    super(`A reviewer rejected the call${reason ? `: ${reason}` : "."}`, hold);
  }
}

/** Nobody decided in time, the hold was withdrawn, or the approval lapsed unused. */
export class ExpiredError extends HoldpointError {
  override name = "ExpiredError";
}

/** The caller's own deadline came while the call was still held. */
export class DeadlineError extends HoldpointError {
  override name = "DeadlineError";
}

/** `claim` came before the decision. The hold is still open. */
export class PendingError extends DeadlineError {
  override name = "PendingError";

  constructor(hold: KnownHold) {
    super(`Nobody has decided yet: ${hold.url}`, hold);
  }
}

/** The approval has been used, so the call may have run elsewhere or earlier. */
export class AlreadyClaimedError extends HoldpointError {
  override name = "AlreadyClaimedError";

  constructor(hold: KnownHold) {
    super(
      `Approval ${hold.id} was already claimed, so the call may already have run. It was not run again.`,
      hold,
    );
  }
}

/** A reviewer approved other values, which the tool cannot take. The approval is spent. */
export class UnusableEditError extends HoldpointError {
  override name = "UnusableEditError";

  constructor(problem: string) {
    super(`A reviewer edited the call, but the tool cannot take the edit: ${problem}.`);
  }
}

export class UnreachableError extends HoldpointError {
  override name = "UnreachableError";
}

/** A reply that is malformed, or has a verdict or state that this SDK does not know. */
export class ProtocolError extends HoldpointError {
  override name = "ProtocolError";
}

/** The request itself is at fault: a bad key, address or argument. */
export class RequestError extends HoldpointError {
  override name = "RequestError";

  constructor(
    message: string,
    /** Null if it was never sent. */
    readonly status: number | null = null,
  ) {
    super(message);
  }
}

function advice(error: HoldpointError): string {
  if (error instanceof DeniedError)
    return "Unless that says what to do instead, do not repeat it or work around it. Tell the user.";
  if (error instanceof RejectedError)
    return "Do not repeat it unchanged. Follow the reviewer's reason, or ask the user.";
  if (error instanceof AlreadyClaimedError) return "Check whether it took effect before asking again.";
  if (error instanceof UnusableEditError) return "Tell the user. Repeating the call asks a reviewer again.";
  if (error instanceof DeadlineError || error instanceof ExpiredError)
    return "Tell the user that it needs approval, and repeat it if they want.";
  return "Tell the user that the approval gate could not be asked.";
}

/** For the end of a message about a hold that was not approved: why it was held, or nothing. */
export function whyHeld(error: HoldpointError, separator = "\n"): string {
  const isUnapproved = [RejectedError, ExpiredError, DeadlineError].some((kind) => error instanceof kind);
  return isUnapproved && error.holdReason ? `${separator}Why it was held: ${error.holdReason}` : "";
}

/** A refusal in words that a model can act on. */
export function refusalText(error: HoldpointError): string {
  return `The tool was not run. ${error.message.replace(/[^.!?]$/, "$&.")} ${advice(error)}${whyHeld(error)}`;
}
