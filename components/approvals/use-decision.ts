import { useState } from "react";
import { api } from "@/components/data/api";
import { useAction } from "@/components/data/use-action";
import { useKept } from "@/components/form/use-kept";
import type { ApprovalView } from "@/lib/features/approvals/view";
import type { GrantTerms } from "@/lib/features/grants/create";

export type Decision = "approved" | "rejected";

type Answer = ApprovalView & { already_resolved: boolean };

export interface Deciding {
  /** The newest that the server has said: an approval never returns to pending. */
  approval: ApprovalView;
  /** Someone else's decision, or the clock, came first. */
  late: boolean;
  /** A grant was asked for, and the approval has none. */
  grantMissed: boolean;
  /** Typed, and not yet recorded with a vote. */
  reason: string;
  setReason: (reason: string) => void;
  /** Decides at once; `busy` and `error` tell how it goes. */
  decide: (decision: Decision) => void;
  /** For a form, which shows its own progress and errors. */
  submit: (decision: Decision, grant?: GrantTerms) => Promise<void>;
  busy: boolean;
  error: Error | null;
}

export function useDecision(known: ApprovalView): Deciding {
  const [reason, changeReason] = useKept(`reason:${known.id}`, "");
  const [{ answer, grant }, setSent] = useState<{ answer?: Answer; grant?: GrantTerms }>({});
  const submit: Deciding["submit"] = async (decision, grant) => {
    const body = { decision, grant, reason: reason.trim() || undefined };
    const answer = await api.patch<Answer>(`firewall/approvals/${known.id}`, body);
    setSent({ answer, grant });
    if (!answer.already_resolved) changeReason(() => "");
  };
  const action = useAction((decision: Decision) => submit(decision));
  const approval = known.state === "pending" && answer && answer.state !== "pending" ? answer : known;
  const late = answer?.already_resolved ?? false;
  return {
    // A list gives no grants.
    approval: { grant: answer?.grant, ...approval },
    late,
    grantMissed: late && grant !== undefined && !answer?.grant,
    reason,
    setReason: (text) => changeReason(() => text),
    decide: action.mutate,
    submit,
    busy: action.isPending,
    error: approval.state === "pending" ? action.error : null,
  };
}

/** Whether this member can still make that decision. */
export function mayDecide({ state, voted, cannot_approve }: ApprovalView, decision: Decision): boolean {
  return state === "pending" && (decision === "rejected" || (!voted && cannot_approve === null));
}
