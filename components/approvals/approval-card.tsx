import { useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import { ErrorNotice } from "@/components/ui/notice";
import type { ApprovalView } from "@/lib/features/approvals/view";
import { isCutCall } from "@/lib/features/approvals/wording";
import { CallDetails } from "./call-details";
import { CardActivity, CardHeader } from "./card-header";
import { DecisionBar } from "./decision-bar";
import { DecisionDialog } from "./decision-dialog";
import { chordLabel, chordOf, isInView, type Aim } from "./intent";
import { LeadUp } from "./lead-up";
import { Origin } from "./origin";
import { showCard } from "./use-card-keys";
import { useDecision, type Decision } from "./use-decision";
import { VERBS } from "./wording";

export function ApprovalCard({ approval: known }: { approval: ApprovalView }): ReactNode {
  const card = useRef<HTMLElement>(null);
  const call = useRef<HTMLDivElement>(null);
  const deciding = useDecision(known);
  const { approval, decide, submit, error } = deciding;
  const [confirming, setConfirming] = useState<Decision>();
  const focusCard = (): void => card.current?.focus({ preventScroll: true });

  /** Where it is not plain that the reviewer saw the call and meant this, a dialog shows it and asks. */
  const request = (decision: Decision, meant: boolean): void => {
    focusCard();
    const cut = decision === "approved" && isCutCall(approval);
    if (meant && !cut && isInView(call.current)) decide(decision);
    else setConfirming(decision);
  };
  // A tap may have been the start of a scroll. That is a risk worth a second tap only when approving.
  const onPress = (decision: Decision, aim: Aim): void =>
    request(decision, aim === "aimed" || (aim === "no mouse" && decision === "rejected"));

  const onKeyDown = (event: KeyboardEvent): void => {
    const decision = chordOf(event);
    // In a field or on a link, the chord is a habit from elsewhere.
    const target = event.target as HTMLElement;
    if (target !== card.current && target.dataset.decision !== decision) return;
    if (!decision || !deciding.allows(decision)) return;
    event.preventDefault();
    const fitsScreen = (card.current?.offsetHeight ?? 0) <= innerHeight;
    if (fitsScreen && !isInView(call.current)) showCard(card.current);
    else request(decision, true);
  };
  return (
    <article
      ref={card}
      tabIndex={-1}
      aria-label={approval.tool_name}
      data-approval={approval.id}
      onKeyDown={onKeyDown}
      className="group/card card relative scroll-my-6 outline-none focus-within:border-accent focus-within:ring-1 focus-within:ring-accent"
    >
      <div ref={call} className="flex flex-col gap-2 px-4 py-2.5 sm:gap-2.5 sm:px-5 sm:py-4">
        <CardHeader approval={approval} />
        <CallDetails approval={approval} />
        <div className="flex flex-col text-xs text-muted sm:gap-1">
          <LeadUp approval={approval} />
          <div className="flex justify-between gap-x-4 max-sm:flex-col">
            <Origin approval={approval} />
            <CardActivity approval={approval} />
          </div>
        </div>
      </div>
      <DecisionBar {...{ deciding, onPress, focusCard }} />
      {error && (
        <div className="px-4 pb-3 sm:px-5">
          <ErrorNotice error={error} />
        </div>
      )}
      {approval.state === "pending" && (
        <p className="absolute right-5 -bottom-2.5 z-10 hidden rounded-md border border-accent bg-surface px-1.5 text-xs text-muted group-focus-visible/card:block group-has-[[data-decision]:focus-visible]/card:block">
          {chordLabel("rejected")} rejects · {chordLabel("approved")} approves
        </p>
      )}
      {confirming && (
        <DecisionDialog
          decision={confirming}
          approvals={[deciding.preview(confirming)]}
          title={`${VERBS[confirming]} this call${confirming === "approved" && deciding.editing.isOpen ? " with edits" : ""}?`}
          description={
            confirming === "approved" &&
            `${approval.approvals_required > 1 ? "With enough votes, the agent may" : "The agent may then"} make this one call, once.`
          }
          submit="Confirm"
          onSubmit={() => submit(confirming)}
          onClose={() => setConfirming(undefined)}
        />
      )}
    </article>
  );
}
