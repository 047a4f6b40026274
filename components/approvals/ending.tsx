import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Person } from "@/components/ui/person";
import { useClock } from "@/components/ui/time";
import type { ApprovalView } from "@/lib/features/approvals/view";
import type { Phrase } from "@/lib/features/approvals/wording";

export function PhraseText({ phrase }: { phrase: Phrase }): ReactNode {
  return phrase.map((piece, index) =>
    typeof piece === "string" ? <AgentText key={index} text={piece} /> : <Person key={index} {...piece} />,
  );
}

/** Approved, and the agent's time to retry is over. That is no change on the server, so no hint tells of it. */
export function useLapsed({ use_by, claimable, claimed_at, ended_reason }: ApprovalView): boolean {
  const over = useClock((now) => use_by !== null && (!claimable || Date.parse(use_by) <= now));
  return over && !claimed_at && !ended_reason;
}
