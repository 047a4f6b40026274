import { useRef, useState } from "react";
import { api } from "@/components/data/api";
import { useAction } from "@/components/data/use-action";
import type { ApprovalView } from "@/lib/approvals/view";
import type { GrantTerms } from "@/lib/grants/create";

export type Decision = "approved" | "rejected";

export interface Deciding {
  /** The newest that the server has said: an approval never returns to pending. */
  approval: ApprovalView;
  /** Someone else's decision, or the clock, came first. */
  late: boolean;
  reason: string;
  setReason: (reason: string) => void;
  decide: (decision: Decision, grant?: GrantTerms) => void;
  busy: boolean;
  error: Error | null;
}

export function useDecision(known: ApprovalView): Deciding {
  const [reason, setReason] = useState("");
  const sending = useRef(false);
  const action = useAction((choice: { decision: Decision; grant?: GrantTerms }) =>
    api.patch<ApprovalView & { already_resolved: boolean }>(`firewall/approvals/${known.id}`, {
      ...choice,
      reason: reason.trim() || undefined,
    }),
  );
  const answer = action.data;
  const approval = known.state === "pending" && answer && answer.state !== "pending" ? answer : known;

  const decide: Deciding["decide"] = (decision, grant) => {
    if (sending.current || approval.state !== "pending") return;
    sending.current = true;
    action.mutate({ decision, grant }, { onSettled: () => (sending.current = false) });
  };
  return {
    approval,
    late: answer?.already_resolved ?? false,
    reason,
    setReason,
    decide,
    busy: action.isPending,
    error: action.error,
  };
}
