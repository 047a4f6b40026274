export interface Hold {
  id: string;
  /** The approval's page in the console. */
  url: string;
  reason: string;
}

/** Whatever its kind, the tool did not run. */
export class HoldpointError extends Error {
  override name = "HoldpointError";
  approvalId: string | null;
  approvalUrl: string | null;

  constructor(message: string, hold?: Pick<Hold, "id" | "url"> | null) {
    super(message);
    this.approvalId = hold?.id ?? null;
    this.approvalUrl = hold?.url ?? null;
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
    hold: Pick<Hold, "id" | "url"> | null,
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

/** The approval has been used, so the call may have run elsewhere or earlier. */
export class AlreadyClaimedError extends HoldpointError {
  override name = "AlreadyClaimedError";

  constructor(hold: Pick<Hold, "id" | "url">) {
    super(
      `Approval ${hold.id} was already claimed, so the call may already have run. It was not run again.`,
      hold,
    );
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
  if (error instanceof DeniedError) return "Do not repeat it or work around it. Tell the user.";
  if (error instanceof RejectedError)
    return "Do not repeat it unchanged. Follow the reviewer's reason, or ask the user.";
  if (error instanceof AlreadyClaimedError) return "Check whether it took effect before asking again.";
  if (error instanceof DeadlineError || error instanceof ExpiredError)
    return "Tell the user that it needs approval, and repeat it if they want.";
  return "Tell the user that the approval gate could not be asked.";
}

/** A refusal in words that a model can act on. */
export function refusalText(error: HoldpointError): string {
  return `The tool was not run. ${error.message.replace(/[^.!?]$/, "$&.")} ${advice(error)}`;
}
