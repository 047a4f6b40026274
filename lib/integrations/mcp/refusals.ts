import type { Approval } from "@/lib/features/approvals/record";
import { approvalUrl } from "@/lib/base/runtime/approval-url";
import type { CallVerdict } from "@/lib/gate/verdict";

/** The gateway's own answer to a call, in words that a model can act on. */
export class Refusal extends Error {}

/** A client that waited has not seen the hold's reason, which has the rule's `agent_message`. */
const whyHeld = ({ reason }: CallVerdict): string => `\nWhy it was held: ${reason}`;

export function denied({ reason, reasonCode }: CallVerdict, hold?: CallVerdict): Refusal {
  const cause = hold && reasonCode === "approval_rejected" ? whyHeld(hold) : "";
  return new Refusal(`firewall deny: ${reason}${cause}`);
}

export function held({ reason, previousApprovalId }: CallVerdict, { id }: Approval): Refusal {
  const warning = previousApprovalId
    ? ` An identical call has used approval ${previousApprovalId}, so check first whether that one took effect.`
    : "";
  return new Refusal(
    `firewall hold: the call has not run and awaits approval ${id} (${reason}). A reviewer can decide at ` +
      `${approvalUrl(id)}. Repeat the call with the same arguments: once approved, it runs once.${warning}`,
  );
}

export function lapsed(hold: CallVerdict, { id }: Approval): Refusal {
  return new Refusal(
    `firewall deny: approval ${id} expired or was withdrawn, and the call has not run. Repeat it to ask again.${whyHeld(hold)}`,
  );
}

const kept = (approval: Approval | null): string =>
  approval ? ` Its approval ${approval.id} stays open.` : "";

export function unreachable(serverName: string, cause: string, approval: Approval | null): Refusal {
  return new Refusal(
    `MCP server "${serverName}" is unavailable: ${cause}. The call has not run; repeat it later.${kept(approval)}`,
  );
}

/** Also says why the call was denied, if it was: the client hears of the loss only once. */
export function sessionLost(serverName: string, approval: Approval | null, denial?: Refusal): Refusal {
  const loss = `MCP server "${serverName}" has lost this client's session, and any state in it. The next call starts a new session.`;
  if (denial) return new Refusal(`${denial.message}\n${loss}`);
  return new Refusal(`${loss} This call has not run.${kept(approval)}`);
}

export function unanswered(serverName: string, cause: string, editNote?: string): Refusal {
  const edit = editNote ? `\n${editNote}` : "";
  return new Refusal(
    `MCP server "${serverName}" gave no result: ${cause}. The call may have run; check before repeating it.${edit}`,
  );
}
